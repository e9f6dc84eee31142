"""Fetches a small chat model from Hugging Face, and saves it in the GGUF format that llama-server reads.

python -m venice_sim.tools.small_model OUT.gguf
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_QUANTISATION = gguf.GGMLQuantizationType.Q8_0


def _fetch_json(name: str) -> Any:
    return json.loads(Path(hf_hub_download(MODEL, name)).read_bytes())


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    """Add the shape of the network."""
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    tokenizer = _fetch_json("tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_fetch_json("tokenizer_config.json")["chat_template"])


def _weights() -> Iterator[tuple[str, np.ndarray]]:
    """Each tensor by name, as float32. The file is read here because NumPy has no type for its bfloat16."""
    content = np.memmap(hf_hub_download(MODEL, "model.safetensors"), np.uint8, "r")
    header_end = 8 + int(content[:8].view("<u8")[0])
    header = json.loads(bytes(content[8:header_end]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        start, end = entry["data_offsets"]
        upper_halves = content[header_end + start : header_end + end].view("<u2")  # of each float32
        yield name, (upper_halves.astype("<u4") << 16).view("<f4").reshape(entry["shape"])


def _interleaved(weights: np.ndarray, heads: int) -> np.ndarray:
    """llama.cpp wants the two halves of each attention head's rows in turn, not one after the other."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def convert(out: str) -> None:
    """Write the model to the file `out`, with its matrices in eight bits."""
    config = _fetch_json("config.json")
    writer = gguf.GGUFWriter(out, config["model_type"])
    _describe(writer, config)
    _add_tokenizer(writer, config)
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _weights():
        if "q_proj" in name:
            weights = _interleaved(weights, config["num_attention_heads"])
        elif "k_proj" in name:
            weights = _interleaved(weights, config["num_key_value_heads"])
        gguf_name = str(gguf_names.get_name(name, try_suffixes=(".weight", ".bias")))
        if weights.ndim == 2:
            writer.add_tensor(
                gguf_name, gguf.quants.quantize(weights, _QUANTISATION), raw_dtype=_QUANTISATION
            )
        else:
            writer.add_tensor(gguf_name, weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(sys.argv[1])
