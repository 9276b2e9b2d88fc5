"""A smaller vocabulary for the judge. Most of DeBERTa's weights are words that no lesson uses."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download

from appliance.inference.judge_inputs import END, START

_SPECIAL = ("[PAD]", "[CLS]", "[SEP]", "[UNK]")


def write_tokenizer(model: str, size: int, target: Path) -> list[int]:
    """Keeps the commonest pieces in lower case, so capitals never move a finding. Returns their former ids."""
    source = Path(model, target.name) if Path(model).is_dir() else Path(hf_hub_download(model, target.name))
    tokenizer = json.loads(source.read_bytes())
    pieces = tokenizer["model"]["vocab"]
    assert (pieces[START][0], pieces[END][0]) == _SPECIAL[1:3]
    usable = [
        index
        for index, (piece, _) in enumerate(pieces)
        if piece == piece.lower() and not piece.startswith("<0x") and piece not in _SPECIAL
    ]
    usable.sort(key=lambda index: (len(pieces[index][0]) > 1 or ord(pieces[index][0]) > 0x2600, -pieces[index][1]))
    kept = [*range(len(_SPECIAL)), *sorted(usable[: size - len(_SPECIAL)])]
    tokenizer["model"]["vocab"] = [[pieces[index][0], round(pieces[index][1], 3)] for index in kept]
    plain = [
        {"type": "Replace", "pattern": {"Regex": curly}, "content": mark}
        for curly, mark in (("[‘’]", "'"), ("[“”]", '"'))
    ]
    spaces = {"type": "Replace", "pattern": {"Regex": r"\s+"}, "content": " "}
    strip = {"type": "Strip", "strip_left": True, "strip_right": True}
    tokenizer |= {
        "normalizer": {
            "type": "Sequence",
            "normalizers": [{"type": "NFKC"}, {"type": "Lowercase"}, *plain, spaces, strip],
        },
        "added_tokens": [],
        "post_processor": None,
    }
    target.write_text(json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
    return kept
