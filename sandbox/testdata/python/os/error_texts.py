import os

print([os.strerror(code) for code in (-1, 0, 2, 13, 41, 58, 110, 133, 134)])
