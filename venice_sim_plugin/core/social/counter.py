"""What happens when a customer comes to a shop: a purchase, or a wasted errand."""

from ..base.text import DAY_S
from ..config.talk_habits import Sight
from ..engine.place import Place
from ..runfile.social_rows import Purchase
from .memory import BAD, MemoryKind
from .news import News
from .news_item import NewsItem
from .presence import SpotStay
from .shopping import Shopping
from .society import Society
from .things import Things

_SELLING_KINDS = ("shop", "hospitality")


class ShopCounter:
    """Serves customers."""

    def __init__(self, society: Society, news: News, things: Things, shopping: Shopping) -> None:
        self._society = society
        self._news = news
        self._things = things
        self._shopping = shopping
        self._todays_news: dict[tuple[Sight, Place, str], NewsItem] = {}  # by the sight, its place and goods

    def serve(self, stay: SpotStay) -> SpotStay | None:
        """At a shop or tavern that can serve, record a purchase and return the seller's stay."""
        society = self._society
        customer = stay.agent
        place = stay.place
        time_s = stay.start_s
        if not (place.kind in _SELLING_KINDS or stay.goods) or not society.world.city.has(place):
            return None
        sellers_stay = self._seller(stay)
        if sellers_stay is None:
            # Nothing is known of a shop whose keeper's people take no part: one of them may be there.
            staff = society.world.shops.staff.get(place, ())
            if any(seller.keeps_shop and seller.has_household for seller in staff):
                self._let_down(stay, Sight.UNSERVED, MemoryKind.UNSERVED)
            return None
        keeper = sellers_stay.agent
        goods = stay.goods or keeper.person.background.wares
        if not self._things.sell(place, goods, keeper, time_s):
            self._let_down(stay, Sight.SOLD_OUT, MemoryKind.SOLD_OUT)
            return None

        society.note(
            Purchase(
                customer_id=customer.agent_id,
                keeper_id=keeper.agent_id,
                time_s=time_s,
                place_id=place.place_id,
                trade=keeper.person.trade,
                goods=goods,
            )
        )
        society.remember_person(
            customer, time_s, MemoryKind.BOUGHT, keeper, place=society.place_names.of(place)
        )
        society.remember_person(keeper, time_s, MemoryKind.SOLD, customer)
        return sellers_stay

    def _seller(self, stay: SpotStay) -> SpotStay | None:
        """Return the stay of whoever serves a customer. Of several who are in, it is the first to have come.

        Where the run knows who serves in which shop, any of them will do. Otherwise a customer's shop and
        a keeper's own are matched only by their spot.
        """
        world = self._society.world
        at_work = self._society.presence.at_work(stay.spot, stay.start_s)
        if not world.shops.staff:
            at_work = [other for other in at_work if other.agent.person.keeps_shop]
        elif world.city.is_open_at(stay.place, stay.start_s):
            sellers = {seller.agent_id for seller in world.shops.sellers(stay.place, stay.goods)}
            at_work = [other for other in at_work if other.agent.agent_id in sellers]
        else:
            return None
        return next((other for other in at_work if other.agent is not stay.agent), None)

    def _let_down(self, stay: SpotStay, sight: Sight, kind: MemoryKind) -> None:
        """Let someone who came for goods remember it, have it to tell, and think of going elsewhere."""
        society = self._society
        if not stay.goods or kind not in society.remembered:
            return
        subject = society.place_names.subject(stay.place)
        blanks = {"place": subject.label, "goods": stay.goods}
        memory = society.remember(stay.agent, stay.start_s, kind, subject, BAD, **blanks)
        self._shopping.let_down(stay, memory)

        told_as = society.files.talk.sights.get(sight)
        if told_as is None:
            return
        key = (sight, stay.place, stay.goods)
        item = self._todays_news.get(key)
        if item is None or item.start_s // DAY_S != stay.start_s // DAY_S:
            item = self._news.arise(sight, told_as, stay.start_s, blanks, place=stay.place, lets_down=True)
            self._todays_news[key] = item
        self._news.show(item, [stay.agent], stay.start_s)
