import math
from difflib import SequenceMatcher, context_diff, unified_diff

old, new = list("abcdefghijk"), list("abcdeXghijk")
print(list(unified_diff(old, new, n=math.inf)))
print(list(context_diff(old, new, n=math.inf)))
print(list(SequenceMatcher(None, old, new).get_grouped_opcodes(math.inf)))
