# The first release ran this script, and wrote recording-2.jsonl and script-2.out.
# Every later release must replay it, so add new files rather than editing these.
import json, os.path, textwrap
from pathlib import PurePosixPath
print(json.dumps(ls(glob="**/*")))
print(cat("cart.go"), cat("cart.go", start=3), cat("docs/café.md", 1, 1))

# %%
import difflib, csv
print(rg("Cart"), rg("(?i)cart", "docs", "*.md", limit=1))
for path in ("absent.go", ".env", "docs"):
    try:
        cat(path)
    except OSError as error:
        print(type(error).__name__, error)

# %% /reload
print(git()["untracked"], languages()["primary"], main_agent_instructions(), monorepo()["shape"], repositories()["count"])

# %% /digest
