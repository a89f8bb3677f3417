import sys

from src.graph import app

if __name__ == "__main__":
    result = app.invoke({"repo_url": sys.argv[1], "pdf_path": sys.argv[2], "evidences": [], "opinions": []})
    print(result["final_report"])
