import json

exact = False
print(json.loads("[1, 2.5, NaN]", parse_float=exact and str, parse_int=exact and str, parse_constant=exact and str))
