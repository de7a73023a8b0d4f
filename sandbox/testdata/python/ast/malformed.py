from ast import *

N, S, K, P = Name("x", Load()), Name("x", Store()), Constant(1), Pass()


def c(tree, mode="exec"):
    compile(fix_missing_locations(tree), "f", mode)


def M(*body):
    return Module(list(body))


def E(value):
    c(Expression(value), "eval")


def Pt(pattern):
    c(M(Match(N, [match_case(pattern, None, [P])])))


def cyclic():
    loop = UnaryOp(Not(), K, lineno=1, col_offset=0)
    loop.operand = loop
    compile(Expression(loop), "f", "eval")


for attempt in [
    lambda: compile(M(P), 'f', 'eval'),
    lambda: compile(M(Pass()), 'f', 'exec'),
    lambda: compile(M(Pass(lineno='a', col_offset=1)), 'f', 'exec'),
    lambda: compile(M(Pass(lineno=3, end_lineno=1, col_offset=1)), 'f', 'exec'),
    lambda: compile(M(Pass(lineno=3, col_offset=4, end_col_offset=1)), 'f', 'exec'),
    lambda: compile(M(Pass(lineno=-3, col_offset=4, end_lineno=1)), 'f', 'exec'),
    lambda: c(M(None)),
    lambda: c(Module(P, [])),
    lambda: c(M(Expr(None))),
    lambda: E(Name(1)),
    lambda: E(Name('None')),
    lambda: E(S),
    lambda: E(Name('x', 1)),
    lambda: E(BinOp(K, Add, K)),
    lambda: E(Constant([])),
    lambda: E(BoolOp(And(), [K])),
    lambda: E(Compare(K, [], [])),
    lambda: E(Compare(K, [Eq()], [K, K])),
    lambda: E(Dict([K], [])),
    lambda: E(List([None])),
    lambda: E(ListComp(K, [])),
    lambda: E(NamedExpr(K, K)),
    lambda: E(JoinedStr([K, N])),
    lambda: E(Slice(K)),
    lambda: E(Lambda(arguments(defaults=[K]), K)),
    lambda: E(Lambda(arguments(kwonlyargs=[arg('a')]), K)),
    lambda: c(M(Assign([], K))),
    lambda: c(M(Assign([K], K))),
    lambda: c(M(Assign([N], K))),
    lambda: c(M(AnnAssign(Tuple([], Store()), K, K, 1))),
    lambda: c(M(If(K, [], []))),
    lambda: c(M(With([], [P]))),
    lambda: c(M(Raise(None, K))),
    lambda: c(M(Try([P], [], [], []))),
    lambda: c(M(Try([P], [], [P], [P]))),
    lambda: c(M(Import([]))),
    lambda: c(M(ImportFrom('a', [alias('a')], -1))),
    lambda: c(M(Global([]))),
    lambda: c(M(Delete([]))),
    lambda: c(M(Match(K, []))),
    lambda: c(M(TypeAlias(K, [], K))),
    lambda: Pt(MatchValue(N)),
    lambda: Pt(MatchValue(Constant(None))),
    lambda: Pt(MatchSingleton(1)),
    lambda: Pt(MatchOr([MatchAs()])),
    lambda: Pt(MatchStar()),
    lambda: Pt(MatchAs(MatchAs(), None)),
    lambda: Pt(MatchAs(None, '_')),
    lambda: Pt(MatchMapping([K], [])),
    lambda: Pt(MatchClass(K)),
    lambda: Pt(MatchClass(N, [], ['a'], [])),
    cyclic,
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
