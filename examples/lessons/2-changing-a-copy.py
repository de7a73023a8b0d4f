# Changing a copy
# A builtin returns a real dict, and the snippet may do as it likes with it.

# %%
mine = git()
mine["branch"] = "hijacked"
print("my copy:", mine["branch"])
print("a new call:", git()["branch"])

# %% Decided by
# the process boundary. Each call gets a fresh copy, so no write
# reaches the host's snapshot.
