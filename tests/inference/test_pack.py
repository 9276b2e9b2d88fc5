import json
import shutil

import numpy as np
import pytest

from appliance.errors import PrecisError
from appliance.inference.encoder import PIECE_TOKENS
from appliance.inference.pack import DEFAULT_PACK, load_pack


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DEFAULT_PACK, tmp_path / "pack")


def edit_manifest(folder, change):
    fields = json.loads((folder / "manifest.json").read_bytes())
    change(fields)
    (folder / "manifest.json").write_text(json.dumps(fields))


def test_a_copy_of_the_pack_is_the_same_pack(folder, scorer):
    assert load_pack(folder).id == scorer.pack_id


def test_the_pack_fits_its_limit():
    assert sum(path.stat().st_size for path in DEFAULT_PACK.iterdir()) <= 50e6


def test_a_changed_byte_is_noticed(folder):
    graph = bytearray((folder / "encoder.onnx").read_bytes())
    graph[len(graph) // 2] ^= 1
    (folder / "encoder.onnx").write_bytes(graph)
    with pytest.raises(PrecisError, match=r"encoder\.onnx is damaged"):
        load_pack(folder)


def test_a_missing_file_is_named(folder):
    (folder / "tagger.onnx").unlink()
    with pytest.raises(PrecisError, match=r"tagger\.onnx"):
        load_pack(folder)


@pytest.mark.parametrize("manifest", ["", "[]", '{"format": 1}'])
def test_a_damaged_manifest_is_refused(folder, manifest):
    (folder / "manifest.json").write_text(manifest)
    with pytest.raises(PrecisError, match=r"manifest\.json is damaged"):
        load_pack(folder)


def test_a_newer_format_is_refused(folder):
    edit_manifest(folder, lambda fields: fields.update(format=99))
    with pytest.raises(PrecisError, match="Upgrade"):
        load_pack(folder)


def test_a_pack_that_misses_its_references_is_refused(folder):
    edit_manifest(folder, lambda fields: fields["references"][0]["features"].update(words=9))
    with pytest.raises(PrecisError, match="wrong results"):
        load_pack(folder)


def test_sentences_that_share_a_row_do_not_read_each_other(scorer):
    sentences = ["Lava cools into rock.", "The queen lays all the eggs.", "Prices rise when goods are scarce."]
    together = scorer.pack.encoder.embed(sentences)
    alone = np.concatenate([scorer.pack.encoder.embed([sentence]) for sentence in sentences])
    assert (together * alone).sum(axis=1).min() > 0.97
    assert together[0] @ together[1] < 0.3


def test_a_long_sentence_is_read_whole(scorer):
    (sentence,) = scorer.pack.encoder.encode(["lava " * 5 * PIECE_TOKENS])
    assert (sentence.starts >= 0).sum() == 5 * PIECE_TOKENS


def test_a_typed_marker_is_ordinary_text(scorer):
    (sentence,) = scorer.pack.encoder.encode(["lava [SEP] ash [CLS]"])
    first, *inside, last = sentence.token_ids
    assert not {first, last} & set(inside)
