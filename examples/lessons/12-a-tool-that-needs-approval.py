# A tool that needs approval
# Tools act in the world. This session has a fake mail server, whose entry in
# the tools file says: "ask": ["send"], "deny": ["erase"].
# Fakes: mail

# %%
await mail.unread()

# %% The user will say no

# %%
await mail.send(to="everyone@example.com", text="Prices are doubled.")

# %% The user will say yes

# %%
await mail.send(to="shop@example.com", text="The report is ready.")

# %%
await mail.erase()

# %% Decided by
# the user, one call at a time, with its arguments in view. A call
# that is declined never leaves the host, and a denied tool isn't there at all.
