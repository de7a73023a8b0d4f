import asyncio


async def broken():
    raise KeyError
    yield


async def loop():
    async for _ in (
        broken()
    ):
        pass


async def comprehension():
    return [
        item
        async for item in (
            broken()
        )
    ]


async def main():
    for function in loop, comprehension:
        try:
            await function()
        except KeyError as error:
            print(function.__name__, error.__traceback__.tb_next.tb_lineno)


asyncio.run(main())
