"""A stored essay as HTML, with its writer's themes and reflections. It loads neither numpy nor networkx."""

from collections.abc import Sequence

from markupsafe import Markup

from appliance.classroom.records import Attempt
from appliance.classroom.work.notes import read_notes
from appliance.essay.notes import Notes
from appliance.essay.report import to_fragment
from appliance.kinds.essay.drafts import Draft, latest_draft, why_unread
from appliance.store.database import Store
from appliance.text.terminal import printable

_UNREAD = Markup('<section class="essay-report"><p>{}</p><p style="white-space: pre-wrap">{}</p></section>')


def essay_html(store: Store, attempts: Sequence[Attempt]) -> Markup:
    """A self-contained fragment on the last of one student's attempts at one lesson."""
    if not attempts:
        return Markup()
    return draft_html(attempts, read_notes(store, attempts[-1].student_id, attempts[-1].lesson_id))


def draft_html(attempts: Sequence[Attempt], notes: Notes) -> Markup:
    draft, earlier = Draft.of(attempts[-1]), latest_draft(attempts[:-1])
    if draft is None:
        return _UNREAD.format(printable(why_unread(attempts[-1])), printable(attempts[-1].text))
    return to_fragment(draft.essay, earlier.essay if earlier else None, draft.places, notes)
