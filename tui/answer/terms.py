"""The terms that a class used, and the ontology's graph around any term."""

from collections import Counter
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from tui.dialogs import Form
from tui.look import plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.fields import line
from tui.widgets.listing import Cells, Column, Listing

if TYPE_CHECKING:
    from appliance.levels.ontology import Link, Ontology, Term


class TermsScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "follow", "Follow"),
        Binding("backspace,left", "retrace", "Retrace", key_display="←"),
        Binding("slash", "find", "Find a term"),
        BACK,
    ]
    DEFAULT_CSS = "TermsScreen #definition { min-height: 3; max-height: 3; } TermsScreen #terms { max-width: 36%; }"
    AUTO_FOCUS = "#terms"

    def __init__(self, place: str, ontology: "Ontology", used: Counter[str]) -> None:
        super().__init__()
        self.place, self._ontology, self._used = f"{place} › Terms", ontology, used
        self._trail: list[Term] = []
        self._terms: Listing[Term] = Listing(
            [Column("Term"), Column("By", 3)],
            lambda term: (term.name, self._count(term.id)),
            empty="No term here. Press / to find one.",
            id="terms",
        )
        self._links: Listing[Link] = Listing(
            [Column("Link", 16), Column("Term"), Column("By", 3)], self._link_cells, empty="It has no links."
        )

    def body(self) -> ComposeResult:
        yield Horizontal(self._terms, self._links, classes="row")
        yield Static(id="definition", classes="note")

    def on_mount(self) -> None:
        self._list("")

    def on_listing_moved(self) -> None:
        if self.focused is not self._links:
            self._walk([self._terms.current] if self._terms.current else [])

    def action_follow(self) -> None:
        if self.focused is self._links and (link := self._links.current):
            self._walk([*self._trail, self._ontology.terms[link.term]])
        self.set_focus(self._links)

    def action_retrace(self) -> None:
        if len(self._trail) > 1:
            self._walk(self._trail[:-1])
        else:
            self.set_focus(self._terms)

    @flow
    async def action_find(self) -> None:
        typed = line("Part of its name", "", "Empty lists the class's terms again.")
        if await self.ask(Form("Find a term", [typed], lambda: True, verb="Find")):
            self._list(typed.value.strip())

    def _list(self, wanted: str) -> None:
        used = [self._ontology.terms[term_id] for term_id, _ in self._used.most_common()]
        self._terms.border_title = plain(f"With “{wanted}”" if wanted else "Used by the class" if used else "All terms")
        self._terms.show([])
        self._terms.show(used if used and not wanted else self._ontology.search(wanted))
        self.set_focus(self._terms)
        self._terms.go_to(0)

    def _walk(self, trail: "list[Term]") -> None:
        self._trail = trail
        self._links.border_title = plain(" › ".join(term.name for term in trail)[-44:])
        self._links.show([])
        self._links.show(trail[-1].links if trail else [])
        self._links.on_resize()
        about = (plain(f"{term.name}: ", "bold") + plain(term.definition or "no definition") for term in trail[-1:])
        self.write("#definition", next(about, ""))

    def _link_cells(self, link: "Link") -> Cells:
        relation = f"→ {link.relation}" if link.outgoing else f"← {link.relation}"
        return plain(relation, "$quiet"), self._ontology.terms[link.term].name, self._count(link.term)

    def _count(self, term_id: str) -> str:
        return f"{self._used[term_id] or '':>3}"
