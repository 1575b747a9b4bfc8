"""transcribe.cpp in Q8_0, from a FastConformer checkpoint of transformers. It cannot be capped at AVX2."""

import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from peers import _gguf

# Parts of transformers' names, and what transcribe.cpp calls them. The first that matches at a place wins.
NAMES = {
    "encoder.subsampling.conv_in": "enc.pre_encode.conv.0",
    **{
        f"encoder.subsampling.layers.{stage}.{kind}_conv": f"enc.pre_encode.conv.{3 * stage + offset}"
        for stage in (0, 1)
        for kind, offset in (("depthwise", 2), ("pointwise", 3))
    },
    "encoder.subsampling.layers": "enc.pre_encode.conv",
    "encoder.subsampling.linear": "enc.pre_encode.out",
    "encoder.layers": "enc.blocks",
    "norm_self_att": "norm_attn",
    "feed_forward": "ff",
    **{f"self_attn.{part}_proj": f"attn.linear_{part}" for part in "qkv"},
    "self_attn.o_proj": "attn.linear_out",
    "self_attn.relative_k_proj": "attn.linear_pos",
    "self_attn.bias": "attn.pos_bias",
    "wise_conv": "wise",
    "conv.norm": "conv.bn",
    "prompt_projector.linear_1": "prompt.mlp.0",
    "prompt_projector.linear_2": "prompt.mlp.2",
    "encoder_projector": "joint.enc",
    "decoder.decoder_projector": "joint.pred",
    "decoder.embedding": "pred.embed",
    **{
        f"decoder.lstm.{theirs}_l{layer}": f"pred.lstm.{layer}.{short}"
        for layer in (0, 1)
        for theirs, short in (("weight_ih", "Wx"), ("weight_hh", "Wh"), ("bias_ih", "bias"))
    },
    "joint.head": "joint.out",
}


def under(prefix: str, **settings: object) -> dict[str, object]:
    return {f"{prefix}.{key}": value for key, value in settings.items()}


def common_settings(checkpoint: Path, blank: int) -> dict[str, object]:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"] | {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    pieces = [*sorted(ids, key=ids.__getitem__)[:blank], "<blank>"]
    unknown, normal, control = 2, 1, 3
    return (
        under("tokenizer.ggml", model="bpe", tokens=pieces, scores=[0.0] * len(pieces), blank_token_id=blank)
        | under("tokenizer.ggml", token_type=[unknown, *[normal] * (blank - 1), control], unknown_token_id=0)
        | under("stt.frontend", type="mel", sample_rate=16000, num_mels=128, f_min=0.0, f_max=8000.0, dither=0.0)
        | under("stt.frontend", n_fft=512, win_length=400, hop_length=160, window="hann", pre_emphasis=0.97)
        | under("stt.parakeet.encoder", n_layers=24, d_model=1024, n_heads=8, d_ff=4096, conv_kernel=9, use_bias=False)
        | under("stt.parakeet.encoder", subsampling_factor=8, subsampling_channels=256)
        | under("stt.parakeet.encoder", pos_emb_max_len=5000, xscaling=False)
        | under("stt.parakeet.predictor", hidden=640, n_layers=2, vocab=len(pieces))
        | under("stt.parakeet.joint", hidden=640, activation="relu")
        | under("stt.capability", lang_detect=True)
    )


def contexts(attention: tuple[int, int], convolution: tuple[int, int]) -> dict[str, object]:
    names = [f"{kind}_context_{side}" for kind in ("att", "conv") for side in ("left", "right")]
    return under("stt.parakeet.encoder", **dict(zip(names, np.array(attention + convolution, np.int32), strict=True)))


OFFLINE_SETTINGS = (
    {"stt.variant": "tdt-0.6b-v3", "general.languages": ["en"], "stt.capability.streaming": False}
    | {"stt.frontend.normalize": "per_feature", "stt.parakeet.head_kind": "tdt"}
    | under("stt.parakeet.encoder", att_context_style="regular", conv_norm_type="batch_norm")
    | contexts((-1, -1), (4, 4))
    | under("stt.parakeet.joint", num_extra_outputs=5)
    | under("stt.parakeet.tdt", durations=[0, 1, 2, 3, 4], max_symbols=10)
)
STREAMING_SETTINGS = (
    {"stt.variant": "nemotron-3.5-asr-streaming-0.6b", "general.languages": ["en-US"], "stt.capability.streaming": True}
    | {"stt.frontend.normalize": "none", "stt.parakeet.head_kind": "rnnt"}
    | under("stt.parakeet.encoder", att_context_style="chunked_limited", conv_norm_type="layer_norm")
    | contexts((56, 13), (8, 0))
    | under("stt.parakeet.encoder", att_context_size_choices=[56, 13, 56, 6, 56, 3, 56, 0])
    | under("stt.parakeet.encoder.streaming", pre_encode_cache_size=np.int32(9), drop_extra_pre_encoded=np.int32(2))
    | under("stt.parakeet.encoder.streaming", sampling_frames_first=np.int32(1))
    | under("stt.parakeet.joint", num_extra_outputs=0)
    | under("stt.parakeet.prompt", field="target_lang", num_prompts=128, auto_id=101, hidden=2048, activation="relu")
    | under("stt.parakeet.prompt.dictionary", locales=["en-US", "auto"], indices=[0, 101])
)


def tensors_of(checkpoint: Path) -> Iterator[_gguf.Tensor]:
    """Each in the type that transcribe.cpp's own quantiser gives it."""
    known_part = re.compile("|".join(map(re.escape, NAMES)))
    with safe_open(checkpoint / "model.safetensors", "np") as stored:
        for source in filter(re.compile("(?!.*(num_batches|bias_hh))").match, stored.keys()):
            values = stored.get_tensor(source)
            if "bias_ih" in source:
                values = values + stored.get_tensor(source.replace("bias_ih", "bias_hh"))
            name = known_part.sub(lambda part: NAMES[part[0]], source)
            is_matrix = values.ndim == 2 and "pos_bias" not in name
            yield name, values, "Q8_0" if is_matrix else "F16" if ".conv.pointwise" in name else "F32"


def write_gguf(file: Path, checkpoint: Path) -> None:
    config = json.loads((checkpoint / "config.json").read_text())
    own = STREAMING_SETTINGS if "nemotron" in config["model_type"] else OFFLINE_SETTINGS
    _gguf.write(file, "parakeet", common_settings(checkpoint, config["blank_token_id"]) | own, tensors_of(checkpoint))


@functools.lru_cache(maxsize=1)
def session(file: Path, threads: int) -> Any:
    import transcribe_cpp

    transcribe_cpp.set_log_callback(lambda *_: None)
    return transcribe_cpp.Model(file, backend="cpu").session(n_threads=threads)


def stream(file: Path, threads: int, frames: int) -> Any:
    import transcribe_cpp

    return session(file, threads).stream(family=transcribe_cpp.ParakeetStreamOptions(att_context_right=frames - 1))
