import asyncio
import contextvars
import copy
import decimal

name = contextvars.ContextVar("name", default="unset")


def attempt(call):
    try:
        print(call())
    except Exception as error:
        print(type(error).__name__)


async def rename(new):
    seen = [name.get()]
    name.set(new)
    await asyncio.sleep(0)
    return [*seen, name.get()]


async def main():
    loop, seen, shared = asyncio.get_running_loop(), [], contextvars.Context()
    tasks = [asyncio.create_task(rename(new), context=shared) for new in "ab"]
    print(await asyncio.gather(*tasks), shared[name], tasks[0].get_context() is shared)
    name.set("at the call")
    own = asyncio.create_task(rename("own"))

    def note(*_):
        seen.append(name.get())
        name.set("by a callback")

    loop.call_soon(note)
    loop.call_soon(note, context=shared)
    loop.call_later(0.001, note)
    own.add_done_callback(note)
    name.set("later")
    await own
    await asyncio.sleep(0.02)
    print(seen, name.get(), shared[name], own.get_context()[name])
    decimal.getcontext().prec = 5
    look = lambda: (name.get(), decimal.getcontext().prec)
    print(await asyncio.to_thread(look), await loop.run_in_executor(None, look))


asyncio.run(main())
print(name.get())
outer, inner, token = contextvars.Context(), contextvars.Context(), name.set("top")
outer.run(lambda: (name.set("outer"), inner.run(lambda: (name.set("inner"), print(outer[name], inner[name])))))
for call in (lambda: outer.run(name.reset, token), lambda: name.reset(token), lambda: outer["name"], lambda: "name" in outer,
             lambda: setattr(name, "name", "other"), lambda: copy.copy(outer), lambda: copy.deepcopy(name), name.get):
    attempt(call)
