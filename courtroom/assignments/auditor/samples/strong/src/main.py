"""The command line."""

import argparse
import json
from pathlib import Path

from src.graph import build_graph


def main() -> None:
    parser = argparse.ArgumentParser(description="Audit a repository and its report.")
    parser.add_argument("repo_url")
    parser.add_argument("pdf_path")
    arguments = parser.parse_args()
    criteria = json.loads(Path("criteria.json").read_text(encoding="utf-8"))
    state = build_graph().invoke({"repo_url": arguments.repo_url, "pdf_path": arguments.pdf_path, "criteria": criteria})
    print(state["final_report"])


if __name__ == "__main__":
    main()
