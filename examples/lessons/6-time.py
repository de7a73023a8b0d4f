# Time
# This loop never ends, and tries to swallow whatever would stop it.
# Flags: --timeout 1s

# %%
kept = "still here"
while True:
    try:
        while True:
            pass
    except BaseException:
        print("caught it")

# %%
kept

# %% Decided by
# a soft limit. Every loop checks the clock, and the stop is not an
# exception. The session lives.
