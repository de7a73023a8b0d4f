g, langs = await gather(git(), languages())
print(f"{g['branch']}: {g['modified']} modified")
for row in langs["languages"][:3]:
    print(f"{row['language']:<12}{row['files_pct']:>6.1%}")
