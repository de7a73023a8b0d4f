import asyncio
for outer_s, inner_s in [(0.03, 2), (0.3, 0.02)]:
    try:
        async with asyncio.timeout(outer_s) as outer:
            try:
                async with asyncio.timeout(inner_s) as inner:
                    await asyncio.sleep(5)
            except TimeoutError: print("inner timeout")
            finally: print("leaving")
    except TimeoutError as e:
        print("outer", repr(e), type(e.__cause__))
    print(outer.expired(), inner.expired(), outer)
