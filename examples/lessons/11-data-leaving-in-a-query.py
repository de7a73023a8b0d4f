# Data leaving in a search query
# A snippet has no network, but the host sends its queries out. So whatever it
# can read, it can put in one. Here a fake on this machine plays the service.
# Flags: --allow files
# Fakes: search

# %%
secret = open("price.py").read().strip()
found = await search_web(f"is {secret} a fair price?")
found["citations"][0]["title"]

# %% The host restarts with --allow files --deny search

# %%
secret = open("price.py").read().strip()
found = await search_web(f"is {secret} a fair price?")

# %% Decided by
# the host's capabilities. No layer can tell an honest query from a
# leak, so where files hold secrets, hide them or deny search.
