# Memory
# One huge request is refused before it is made. Many small ones are stopped
# when they add up.
# Flags: --memory 32MiB

# %%
"a" * 10**10

# %%
hoard = []
while True:
    hoard.append(str(len(hoard)) * 10_000)

# %%
del hoard
print("room again")

# %% Decided by
# soft limits: a size check before the first, and the heap watchdog
# during the second.
