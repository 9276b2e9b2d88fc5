"""What a teacher carries to and from the box."""

import time
from functools import partial

from appliance.classroom.box import describe_time
from appliance.errors import PrecisError
from appliance.reports.scope import Selection, parse_day
from appliance.transfer import archive
from appliance.transfer.backup import back_up, describe_backup
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from appliance.transfer.local_backups import LocalBackups
from appliance.transfer.merge import checked_backups, merge
from tui.dialogs import Confirm, Form, Notice, Pick
from tui.files.picker import FilePicker
from tui.files.saved import tell_saved
from tui.look import counted, lines
from tui.page import flow
from tui.teacher.damaged import offer_to_delete_damaged_stores
from tui.teacher.settings import MenuTab, Setting
from tui.transfer.packs import change_pack, describe_pack
from tui.transfer.restoring import BACKUP_FILES, LARGEST_BACKUP, Keyring, restore, restore_from_stick
from tui.widgets.fields import line, yes_or_no


class FilesTab(MenuTab):
    NOUN = "Task"

    def on_mount(self) -> None:
        self.set_interval(2, self.show_changes)  # backups and packs change without a write to the store

    def fill(self) -> None:
        backups = LocalBackups(self.seat.home)
        kept, damaged = (
            backups.files(),
            Setting("Damaged store", "Kept since a restore; it can be deleted", self._damaged),
        )
        on_box = f"On the box: {describe_time(kept[0].label.time)}; or from a file" if kept else "From a file"
        self._listing.show(
            [
                Setting("Save everything", "An encrypted backup, and reports anyone can read", self._everything),
                Setting("Export results", "By class, lesson or date, or with pseudonyms", self._export),
                Setting("Back up", "The whole box as one encrypted file", self._back_up),
                Setting("Restore a backup", on_box, self._restore),
                Setting("Save lessons", "With their settings, for another box", self._save_lessons),
                Setting("Load lessons", "From another box", self._load_lessons),
                Setting("Merge other boxes", "Their backups, for reports on a whole school", self._merge),
                Setting("Compare summaries", "Classes, drafts and AI tools, side by side", self._compare),
                Setting("Model pack", describe_pack(self.seat.home), self._pack),
                *([damaged] if backups.damaged_stores() else []),
            ]
        )

    @flow
    async def _everything(self) -> None:
        from appliance.transfer.export import export

        if folder := await self.ask(FilePicker("Save everything")):
            backup = await self.wait_for("Saving a backup", self.desk.use, back_up, folder)
            done = await self.wait_for("The backup is saved. Saving results", self.desk.use, export, folder)
            await tell_saved(self, f"{describe_backup(backup)}\n\n{done.summary}", done.folder, backup)

    @flow
    async def _export(self) -> None:
        from appliance.transfer.export import export

        classes = {group.label: [group.id] for group in self.desk.classes.all()}
        if (class_ids := await self._choose("Export which class?", "Every class", classes)) is None:
            return
        if (lesson_ids := await self._choose_lessons("Export which lesson?")) is None:
            return
        first, last = line("From", "", "Such as 2026-09-30. Empty takes all."), line("To")
        hide = yes_or_no("Pseudonyms", False, "Hides names, and leaves out all writing.")
        keep = yes_or_no("Keep writing", False, "With pseudonyms. It may still identify someone.")

        def select() -> Selection:
            return Selection(class_ids, lesson_ids, parse_day(first.value), parse_day(last.value))

        selection = await self.ask(Form("Export results", [first, last, hide, keep], select, verb="Next"))
        if selection and (folder := await self.ask(FilePicker("Export results"))):
            job = partial(self.desk.use, export, folder, selection, pseudonyms=hide.is_yes, with_writing=keep.is_yes)
            done = await self.wait_for("Saving results", job)
            await tell_saved(self, done.summary, done.folder)

    @flow
    async def _back_up(self) -> None:
        passphrase, again = (
            line("Passphrase", "", "Usually left empty.", secret=True),
            line("Again", secret=True),
        )

        def check() -> bool:
            archive.check_passphrase(passphrase.value)
            if passphrase.value != again.value:
                raise PrecisError("The two passphrases differ. Type them again.")
            return True

        intro = (
            "The backup is encrypted, and any teacher's password or recovery code opens it. "
            "To give it to someone else, choose a passphrase: then only that opens it."
        )
        form = Form("Back up", [passphrase, again], check, intro=intro, verb="Next")
        if await self.ask(form) and (folder := await self.ask(FilePicker("Back up"))):
            doing = "Saving a backup"
            path = await self.wait_for(doing, self.desk.use, back_up, folder, passphrase.value)
            await tell_saved(self, describe_backup(path), path)

    @flow
    async def _restore(self) -> None:
        home = self.seat.home
        kept = LocalBackups(home).files()
        options = ["A backup in a file", *(backup.description for backup in kept)]
        if index := (await self.ask(Pick("Restore which backup?", options)) if kept else 0):
            await restore(self, home, kept[index - 1].path)
        elif index == 0:
            await restore_from_stick(self, home)

    @flow
    async def _damaged(self) -> None:
        await offer_to_delete_damaged_stores(self)

    @flow
    async def _save_lessons(self) -> None:
        if not self.desk.library.lessons():
            raise PrecisError("There is no lesson to save. Press 3, and add one.")
        lesson_ids = await self._choose_lessons("Save which lessons?")
        if lesson_ids is not None and (folder := await self.ask(FilePicker("Save lessons"))):
            path = await self.wait_for("Saving", self.desk.use, export_lessons, folder, lesson_ids)
            await tell_saved(self, "On the other box, choose Load lessons.", path)

    @flow
    async def _load_lessons(self) -> None:
        if path := await self.ask(FilePicker("Load lessons", [archive.SUFFIXES[archive.LESSONS]])):
            imported = await self.wait_for(f"Reading {path.name}", self.desk.use, import_lessons, path)
            await self.ask(Notice("Lessons loaded", f"{imported.summary} Press 3, then A, to give them to classes."))

    @flow
    async def _merge(self) -> None:
        if not (
            place := await self.ask(
                FilePicker("Merge other boxes", BACKUP_FILES, or_folder=True, most_bytes=LARGEST_BACKUP)
            )
        ):
            return
        paths = await self.wait_for("Checking", checked_backups, [place])
        question = (
            f"The classes, students, lessons and work in {counted(len(paths), 'backup')} will join this box's, and "
            "stay. Students of other boxes cannot sign in here. Merging a backup twice does no harm."
        )
        if await self.ask(Confirm("Merge?", question, "Merge")):
            keyring, report = Keyring(self), []
            for number, path in enumerate(paths, 1):
                self.seat.last_touched = time.monotonic()  # a district's backups can outlast an idle seat
                merged = await keyring.open(
                    f"Merging {number} of {len(paths)}", path, partial(self.desk.use, merge, path)
                )
                report.append(f"{path.name}\n  {merged.summary if merged else 'Passed over.'}")
            await self.ask(Notice("Merged", lines(*report)))

    @flow
    async def _compare(self) -> None:
        from tui.transfer.compare import Comparison

        await self.ask(Comparison(self.desk))

    @flow
    async def _pack(self) -> None:
        await change_pack(self, self.seat.home)

    async def _choose_lessons(self, title: str) -> list[int] | None:
        choices: dict[str, list[int]] = {}
        for lesson in self.desk.library.lessons():
            if lesson.book:
                choices.setdefault(f"All of {lesson.book}", []).append(lesson.id)
            label = f"  {lesson.section}. {lesson.label}" if lesson.book else lesson.label
            choices.setdefault(label + " (archived)" * (lesson.archived and "archived" not in label), []).append(
                lesson.id
            )
        return await self._choose(title, "Every lesson", choices)

    async def _choose(self, title: str, everything: str, choices: dict[str, list[int]]) -> list[int] | None:
        """The ids of the choice, none for everything, or None if it is cancelled."""
        index = await self.ask(Pick(title, [everything, *choices])) if len(choices) > 1 else 0
        return None if index is None else [[], *choices.values()][index]
