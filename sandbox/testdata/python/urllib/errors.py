import io
from urllib.error import HTTPError, URLError

error = HTTPError("http://example.com/", 404, "Not Found", {"k": "v"}, io.BytesIO(b"body"))
print(error, repr(error), error.status, error.reason, error.headers, error.read(), error.geturl(), isinstance(error, OSError))
print(URLError("refused"), repr(URLError("refused")), URLError("refused").reason)
