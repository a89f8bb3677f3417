"""Give a running Ollama a small model from Hugging Face, for tests and benchmarks.

python scripts/ollama_model.py SmolLM2-1.7B-Instruct --quantize q4_K_M
"""

import argparse
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import snapshot_download

MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''
FILES = ["config.json", "generation_config.json", "model.safetensors", "special_tokens_map.json", "tokenizer*.json"]


def create(name: str, quantize: str | None = None, threads: int | None = None) -> str:
    """Create the model on the server at OLLAMA_HOST, and return its name there."""
    download = snapshot_download(f"HuggingFaceTB/{name}", allow_patterns=FILES)
    with TemporaryDirectory() as folder:
        # The download is made of links, which Ollama refuses to follow.
        shutil.copytree(download, folder, dirs_exist_ok=True)
        Path(folder, "Modelfile").write_text(MODELFILE + (f"PARAMETER num_thread {threads}\n" if threads else ""))
        options = ["--quantize", quantize] if quantize else []
        subprocess.run(["ollama", "create", name.lower(), *options], cwd=folder, check=True)
    return name.lower()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", nargs="?", default="SmolLM2-135M-Instruct", help="a SmolLM2 model of HuggingFaceTB")
    parser.add_argument("--quantize", help="such as q4_K_M")
    parser.add_argument("--threads", type=int, help="how many cores the model may use")
    print(create(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
