# Two model-written answers to "is this checkout ready to release?", tried on the same recorded
# workspace, before and after its changes were committed. README.md has the command.

# %% The answers
def by_counts(g):
    return g["modified"] == 0 and g["behind"] == 0


def by_flags(g):
    return g["is_clean"] and not g["is_stale"]


scores = {by_counts: 0, by_flags: 0}


def trial(is_ready):
    g = git()
    print(f"{g['branch']}: {g['added']} staged, {g['behind']} behind; ready is {is_ready}")
    for answer in scores:
        is_right = answer(g) == is_ready
        scores[answer] += is_right
        print(f"  {answer.__name__:<10}{'right' if is_right else 'wrong'}")


# %% A staged file, not yet committed
trial(is_ready=False)

# %% /reload

# %% After the commit
trial(is_ready=True)

# %% The report
import random
from datetime import date

found = await search_web("release checklist", num_results=3)
best = max(scores, key=scores.get)
print(f"{date.today()}: {best.__name__} wins with {scores[best]} of 2")
print("Read next:", random.choice(found["citations"])["title"])
