# This script and recording-1.jsonl are in the first version of their formats.
# Every later release must run them to script-1.out, so add new files rather than editing these.
print(git())

# %% A title
git()["modified"], git()["modified"]

#%%
languages()["languages"], session["env"]

# %% /reload
await search_web("rain", num_results=3)

# %% [markdown]
# Only comments.

# %% /digest
# %%
try:
    monorepo()
except RuntimeError as error:
    print(error)

# %% /quit
print("never")
