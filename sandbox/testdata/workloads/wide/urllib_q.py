from urllib.parse import urlparse,parse_qs,quote,urlencode
print(sum(len(parse_qs(urlparse(f"https://a.b/c?x={i}&y=é").query))+len(quote(f"a b{i}"))+len(urlencode({"a":i})) for i in range(15000)))
