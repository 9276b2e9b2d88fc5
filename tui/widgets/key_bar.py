"""The footer. Unlike Textual's own, it wraps, so that no key is hidden at 80 columns."""

from textual.content import Content
from textual.events import Click
from textual.style import Style
from textual.widget import Widget

_KEY_NAMES = {"escape": "Esc", "slash": "/", "left": "←", "right": "→", "delete": "Del"}
_LAST = {"escape": 1, "f1": 2}


class KeyBar(Widget):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def render(self) -> Content:
        shown = [active.binding for active in self.screen.active_bindings.values() if active.binding.show]
        once_each = {binding.action: next(b for b in shown if b.action == binding.action) for binding in shown}
        rows = [Content()]
        for binding in sorted(once_each.values(), key=lambda binding: _LAST.get(binding.key, 0)):
            key = binding.key_display or _KEY_NAMES.get(binding.key) or binding.key.title()
            entry = Content.assemble((key, "bold $care"), f" {binding.description}")
            entry = entry.stylize(Style.from_meta({"key": binding.key}))
            if len(rows[-1]) + len(entry) > self.app.size.width - 2:
                rows.append(Content())
            rows[-1] += entry + "  "
        return Content("\n").join(row.rstrip() for row in rows)

    def on_click(self, event: Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
