"""The whole store as one file, for a stick."""

from dataclasses import replace
from pathlib import Path

from appliance.classroom.box import Box
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError
from appliance.store.home import installed_pack
from appliance.store.saving import dated_name, deliver
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP, SUFFIXES
from appliance.transfer.local_backups import LocalBackups
from appliance.transfer.locks import teachers_keys


def back_up(store: Store, folder: Path, passphrase: str = "", *, readable: bool = False) -> Path:
    """Encrypted with the passphrase; or else, unless it is to be `readable`, for the box's teachers."""
    archive.check_passphrase(passphrase)
    pack = installed_pack(store.home)
    with deliver(folder) as delivery, LocalBackups(store.home).readable_copy(store) as (copy, damage):
        name, keys = Box(copy).name, {} if readable or passphrase else teachers_keys(copy, store.home)
        if damage and not (readable or passphrase or keys):  # its teachers may be among what was lost
            raise damage
        copy.rebuild_if_needed()
        label = replace(archive.new_label(BACKUP, name), model_pack=pack.name if pack else "")
        delivery.write(archive.pack(copy.path, label, passphrase, keys))
        path = delivery.finish(dated_name("rescued" if damage else "backup", name), SUFFIXES[BACKUP])
    if damage:
        raise DamagedStoreError(f"{damage}\nAll that can still be read has been saved as {path}")
    return path


def describe_backup(path: Path) -> str:
    label = archive.read_label(path, BACKUP)
    pack = label.model_pack and f" It does not hold the model pack {label.model_pack}, so keep that pack's folder too."
    return _encryption(label) + pack


def _encryption(label: archive.Label) -> str:
    if label.salt:
        return "The backup is encrypted. Without its passphrase, nobody can restore it."
    if label.locks:
        return "The backup is encrypted. On another box, any teacher's present password or recovery code opens it."
    return "The backup is not encrypted: whoever has it can read all of the students' work."
