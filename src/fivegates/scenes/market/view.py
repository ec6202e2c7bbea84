from fivegates.kernel.run import Run
from fivegates.kernel.view import (
    Choice,
    Clock,
    Control,
    Counter,
    Figure,
    Lineup,
    Menu,
    Question,
    View,
)
from fivegates.rules import gear
from fivegates.rules.actor import Actor, actors, gold_of
from fivegates.rules.items import CATEGORIES, Item, items_of
from fivegates.scenes.belongings.scene import TURNS
from fivegates.scenes.belongings.view import SEEN, seen
from fivegates.scenes.belongings.wording import (
    about_hero,
    beyond,
    change,
    detail,
    figures,
    listed,
    row,
)
from fivegates.scenes.market.scene import PAGES, Market, outgrown

SHAPE = (SEEN + 4,)
# A lone hero steps up unasked.
_STEP_UP = Clock(1000, command="hero 1")


def view(scene: Market, run: Run) -> View:
    rules, hero, text = scene.rules(run), scene.hero(run), run.text
    controls = [Control("leave", "leave", text("market.leave_key"))]
    words = {"hero N": text("hero.word")}
    if scene.page != "hero":
        words |= {"buy ITEM": text("market.buy_word"), "sell ITEM": text("market.sell_word")}
        words |= dict.fromkeys(CATEGORIES, text("market.shelf_word"))
        if len(scene.heroes) > 1:
            controls[:0] = (Control(way, way, text("market.turn_key")) for way in reversed(TURNS))
    if scene.page != "shelf":
        merchant = Figure("merchant", rules.merchant_look, text("market.merchant"))
        pages = {"hero": _heroes, "side": _sides, "category": _categories}
        unasked = scene.page == "hero" and len(scene.heroes) == 1
        return View(
            scene="market",
            title=rules.name,
            stage=Lineup(rules.card),
            figures=(*(_figure(scene, run, actors(run)[key]) for key in scene.heroes), merchant),
            menu=None if unasked else pages[scene.page](scene, run),
            controls=tuple(controls),
            words=words,
            clock=_STEP_UP if unasked else None,
            questions=questions_for(scene, run, hero),
        )
    following = CATEGORIES[(CATEGORIES.index(scene.category) + 1) % len(CATEGORIES)]
    other = "buy" if scene.selling else "sell"
    controls[-1:-1] = (
        Control("category", following, text("market.category_key")),
        Control("side", other, text(f"market.{other}").lower()),
    )
    return View(
        scene="market",
        title=rules.name,
        figures=(Figure(hero.id, hero.look, hero.name, "ally"),),
        hud=(Counter(text("market.gold"), gold_of(run, hero), "gold"),),
        text=(about_hero(run, hero, "market.holding"),),
        menu=_shelf(scene, run, hero),
        controls=tuple(controls),
        words=words,
        questions=questions_for(scene, run, hero),
    )


def questions_for(scene: Market, run: Run, hero: Actor) -> dict[str, Question]:
    """Selling what is worn, or a spell, leaves the hero weaker."""
    if scene.page == "hero":
        return {}
    items, questions = items_of(run), {}
    worn = [key for key in gear.worn(hero.gear) if key not in hero.items]
    for key in (*worn, *(key for key in hero.items if key in items.spells)):
        item = items.by_id[key]
        line = "market.ask_worn" if key in worn else "market.ask_spell"
        asked = run.text(line, name=hero.name, item=item.name, price=scene.offer(run, item))
        for word in (key, " ".join(item.name.lower().split())):
            questions[f"sell {word}"] = Question(asked)
    return questions


def _figure(scene: Market, run: Run, hero: Actor) -> Figure:
    return Figure(
        hero.id,
        hero.look,
        hero.name,
        "ally",
        notes=(run.text("market.purse", gold=gold_of(run, hero)),),
        about=about_hero(run, hero, "hero.sheet"),
        active=scene.page != "hero" and hero is scene.hero(run),
    )


def _heroes(scene: Market, run: Run) -> Menu:
    choices = [
        Choice(
            f"hero {number}",
            hero.name,
            (run.text("market.purse", gold=gold_of(run, hero)),),
            about_hero(run, hero, "market.holding"),
            hero.look,
            hero.id,
        )
        for number, hero in enumerate(map(actors(run).__getitem__, scene.heroes), 1)
    ]
    choices.append(Choice("leave", run.text("market.leave")))
    return Menu(run.text("market.who"), tuple(choices), scene.shown, back="leave")


def _sides(scene: Market, run: Run) -> Menu:
    hero, text = scene.hero(run), run.text
    choices = [
        Choice("buy", text("market.buy"), (text("market.stock"),)),
        Choice("sell", text("market.sell"), (text("market.own", name=hero.name),)),
    ]
    choices += (*to_tidy(scene, run, hero), Choice("leave", text("market.leave")))
    back = "back" if len(scene.heroes) > 1 else "leave"
    return Menu(text("market.what", name=hero.name), tuple(choices), back=back)


def _categories(scene: Market, run: Run) -> Menu:
    hero, text, choices = scene.hero(run), run.text, []
    for category in CATEGORIES:
        if scene.selling:
            count = text("market.owned", count=len(scene.owned(run, category)))
        else:
            count = text("market.in_reach", count=len(scene.within_reach(run, hero, category)))
        choices.append(Choice(category, text(f"market.{category}"), (count,)))
    choices.append(Choice("leave", text("market.leave")))
    title = text("market.sells" if scene.selling else "market.buys", name=hero.name)
    return Menu(title, tuple(choices), back="back")


def _shelf(scene: Market, run: Run, hero: Actor) -> Menu:
    text, default = run.text, 0
    if scene.selling:
        choices = [to_sell(scene, run, hero, key) for key in scene.owned(run, scene.category)]
    else:
        wares = sorted(scene.wares(run, scene.category).items(), key=lambda pair: pair[1].level)
        reach = scene.within_reach(run, hero, scene.category)
        choices = [to_buy(scene, run, hero, key, item, key in reach) for key, item in wares]
        # The best that the hero can pay for, or else the best that they could use.
        ranks = [(key in reach, item.level <= hero.level) for key, item in wares]
        usable = [(rank, index) for index, rank in enumerate(ranks) if rank[1]]
        default = max(usable)[1] if usable else 0
    title = text(
        "market.selling" if scene.selling else "market.buying",
        name=hero.name,
        category=text(f"market.{scene.category}").lower(),
    )
    choices.append(Choice("back", text("market.back" if choices else "market.empty")))
    headings = tuple(text("market.headings").split("|"))
    return Menu(title, tuple(choices), default, headings, "back")


def to_buy(scene: Market, run: Run, hero: Actor, key: str, item: Item, enabled: bool) -> Choice:
    items, text = items_of(run), run.text
    after = gear.wearing_bought(items, hero, key)
    measure, effect = row(run, hero, item, after)
    notes = [beyond((measure, effect), detail(run, hero, item, after))]
    if key in items.weapons and item.hands == 1:
        pair = gear.attack_with(items, hero, dict.fromkeys(gear.HANDS, key))
        notes.append(text("market.pair", attack=pair))
    count = gear.owned(hero).count(key)
    known = key in items.spells and count
    if count and not known:
        notes.insert(0, text("market.has", name=hero.name, count=count))
    lack = ""
    if item.level > hero.level:
        lack = text("market.needs_level", level=item.level)
    elif (short := item.price - gold_of(run, hero)) > 0:
        lack = text("market.needs_gold", gold=short)
    if scene.stock is not None:
        notes.append(text("market.in_stock", count=scene.stock[key]))
    effect = text("belongings.known") if known else effect
    columns = (str(item.level), str(item.price), measure, effect)
    more = " ".join(filter(None, (lack, *notes)))
    return Choice(
        f"buy {key}", item.name, columns, more, item.look,
        enabled=enabled, price=item.price, lack=lack,
    )  # fmt: skip


def to_tidy(scene: Market, run: Run, hero: Actor) -> list[Choice]:
    """The choice to sell outgrown gear, unless that would fetch nothing."""
    items = items_of(run)
    spares = outgrown(items, hero)
    if not (gold := sum(scene.offer(run, items.by_id[key]) for key in spares)):
        return []
    fetches = run.text("market.fetches", price=run.text("market.purse", gold=gold))
    return [Choice("tidy", run.text("market.tidy"), (fetches,), f"{listed(run, spares)}.")]


def to_sell(scene: Market, run: Run, hero: Actor, key: str) -> Choice:
    item = items_of(run).by_id[key]
    if key not in hero.items:
        effect = change(run, hero, item, gear.without(hero.gear, key))
    elif scene.category == "spells":
        effect = run.text("market.forgets")
    else:
        effect = run.text("belongings.carried", count=hero.items.count(key))
    price = scene.offer(run, item)
    columns = (str(item.level), str(price), figures(run, hero, item), effect)
    more = beyond(columns, detail(run, hero, item, hero.gear))
    return Choice(f"sell {key}", item.name, columns, more, item.look, price=price)


def observe(scene: Market, run: Run) -> bytes:
    """The page, the hero's number, whether selling, the category, then the hero."""
    where = (PAGES.index(scene.page), scene.shown, scene.selling, CATEGORIES.index(scene.category))
    return bytes((*where, *seen(run, scene.hero(run))))
