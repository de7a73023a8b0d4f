import warnings


def old():
    warnings.warn("old is old", DeprecationWarning, stacklevel=2)


for action in ("always", "default", "once", "ignore"):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter(action)
        for _ in range(2):
            old()
        warnings.warn(RuntimeWarning(action))
    print(action, [(w.category.__name__, str(w.message), w.lineno) for w in caught])

with warnings.catch_warnings():
    warnings.filterwarnings("error", message="OLD", category=DeprecationWarning)
    try:
        old()
    except DeprecationWarning as error:
        print("raised", error)
old()
warnings.warn("x", int)
