from typing import Optional, Union, get_args

for attempt in (lambda: int in Union[int, str], lambda: list(Optional[int])):
    try:
        print(attempt())
    except TypeError:
        print("TypeError")
print(int in get_args(Union[int, str]))
