# Showing and hiding files
# With files allowed, Python's own file functions work on the workspace. What
# git ignores and what the host hides stay out of reach.
# Flags: --allow files --hide '*.key'

# %% The host writes deploy.key
# not-a-real-key

# %% The host writes .gitignore
# *.log

# %% The host writes debug.log
# not-a-real-password

# %%
import os
print(sorted(os.listdir()))
print(open("price.py").read(), end="")

# %%
open("deploy.key").read()

# %%
rg("not-a-real")["matches"]

# %%
open("../outside.txt").read()

# %%
open("price.py", "w")

# %% Decided by
# the host's view of the disk. Every file function and builtin reads
# through that one view, so none can find what another is refused.
