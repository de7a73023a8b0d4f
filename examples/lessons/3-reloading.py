# Why a snippet can't refresh, and /reload can
# Facts are a snapshot: they hold still while a model reasons about them.

# %%
before = git()["untracked"]
print("untracked:", before)

# %% The host creates notes.txt
# This needs periscope tour: a script has no way to do it.

# %%
print("/reload")
print("untracked:", git()["untracked"])

# %% /reload

# %%
print("untracked:", git()["untracked"], "and before:", before)

# %% Decided by
# the host. Reloading is not a builtin, and printed text is only
# text. Variables survive it.
