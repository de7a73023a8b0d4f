# Losing a worker
# Snippets run in a process of their own. If one ever got past the soft limits,
# it would be killed.

# %%
answer = 42
answer

# %% The host kills the worker
# This needs periscope tour: a script has no way to do it.

# %%
answer

# %%
git()["branch"]

# %% Decided by
# the worker process. The variables went with it, and the result
# says so. The host and its facts were never in it, so a new worker carries on.
