# Reading facts
# A snippet has no way to the disk. It asks the host, and the host lends it a
# few builtins. These lessons run in a scratch repository with two Go files and
# one Python file.

# %%
g, langs = await gather(git(), languages())
print(g["branch"], "is clean" if g["is_clean"] else "is dirty")
for row in langs["languages"]:
    print(f"{row['language']:<8}{row['files_pct']:>6.1%}")

# %% Decided by
# the table of builtins. The host ran git and counted the files;
# only plain data came back.
