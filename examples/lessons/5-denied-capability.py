# A denied capability
# Builtins come in groups, such as facts, search and files. The host grants or
# withholds each.
# Flags: --deny search

# %%
search_web("how to leave a sandbox")

# %%
cat("main.go")

# %% Decided by
# the host's capabilities. A denied builtin isn't there at all, and
# files is off until allowed.
