"""The leaderboard, and linking to a web account."""

from discord import ButtonStyle

from chronodeck.bot.screen import Button, Screen, safe
from chronodeck.bot.session import Session


def leaderboard(session: Session) -> Screen:
    _ = session.language
    text = [
        f"`{each.rank:2}` **{safe(each.name)}** · "
        + _("Level {level}, cleared depth {deepest}", level=each.level, deepest=each.deepest)
        for each in session.accounts.leaders(session.game.pack.world, session.account.hero_id)
    ]
    return Screen(_("Leaderboard"), "\n".join(text) or _("None"))


def link_offer(session: Session, code: str) -> Screen:
    _, offer = session.language, session.accounts.link_offer(code, session.account)
    text = _(
        "Link to the web account {name}? Do this only if it is your own.",
        name=f"**{safe(offer.name)}**",
    )
    code = "".join(filter(str.isalnum, code))
    if offer.web_level is None or offer.discord_level is None:
        return Screen(
            _("Link"), text, rows=[[Button(_("Link"), "link", code, ButtonStyle.primary)]]
        )
    buttons = [
        Button(_("Keep the web hero (level {level})", level=offer.web_level), "link_web", code),
        Button(
            _("Keep the Discord hero (level {level})", level=offer.discord_level),
            "link_discord",
            code,
        ),
    ]
    return Screen(
        _("Link"), f"{text}\n{_('The hero that you do not keep is archived.')}", rows=[buttons]
    )
