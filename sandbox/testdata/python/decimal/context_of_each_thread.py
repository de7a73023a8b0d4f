import asyncio
import decimal
import threading


def narrow(digits):
    decimal.getcontext().prec = digits
    print(decimal.Decimal(1) / 3)


async def in_turn(digits):
    with decimal.localcontext(prec=digits):
        await asyncio.sleep(0)
        return str(decimal.Decimal(2) / 3)


async def main():
    print(await asyncio.gather(in_turn(2), in_turn(4)), decimal.getcontext().prec)


narrow(6)
thread = threading.Thread(target=lambda: (print(decimal.getcontext().prec), narrow(3)))
thread.start()
thread.join()
asyncio.run(main())
print(decimal.getcontext().prec)
