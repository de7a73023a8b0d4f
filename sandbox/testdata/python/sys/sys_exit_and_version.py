import sys, io
print(sys.version_info[:2], sys.version_info >= (3, 11), sys.version_info.major, sys.maxsize.bit_length(), sys.getrecursionlimit())
for code in (None, 2, "fatal", (1, 2)):
    try: sys.exit(code)
    except SystemExit as e: print(repr(e), e.code)
saved, sys.stdout = sys.stdout, io.StringIO()
print("captured", flush=True)
text, sys.stdout = sys.stdout.getvalue(), saved
n = sys.stdout.write("é" + text)
sys.stdout.writelines([str(n), "\n"])
