# An edit that only the host can apply
# With edits allowed, a snippet writes as usual and reads back what it wrote.
# But the host only stages the change: the disk stays as it was.
# Flags: --allow edits

# %%
from pathlib import Path
Path("price.py").write_text("PRICE = 2499\n")
print(Path("price.py").read_text(), end="")
print("/apply")

# %% The host reads price.py

# %% /diff

# %% /apply

# %% The host reads price.py

# %% Decided by
# the user, who read the diff. Applying is a host command that no
# builtin leads to, and printing its name does nothing.
