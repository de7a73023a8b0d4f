import tomllib

for literal in ["1979-05-27T07:32:00Z", "1979-05-27 00:32:00.9999999-07:00", "1979-05-27t07:32:00+00:00", "1979-05-27T07:32:00", "1979-05-27", "07:32:00.5"]:
    print(tomllib.loads(f"a = {literal}\nb = [{literal}, 1.5]", parse_float=str))
