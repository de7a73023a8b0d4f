import os
import sys
import tempfile

with tempfile.TemporaryFile() as caught:
    saved = os.dup(1)
    os.dup2(caught.fileno(), 1)
    print("printed", flush=True)
    os.write(1, b"written\n")
    os.write(saved, b"past it\n")
    sys.stdout.buffer.write(b"bytes\n")
    sys.stdout.flush()
    os.dup2(saved, 1)
    os.close(saved)
    caught.seek(0)
    print(caught.read())
