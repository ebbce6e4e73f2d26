"""Where one pack keeps the states and quantities that the native keywords read."""

from chronodeck.battle.model.vocabulary import Vocabulary


class NativeSlots:
    def __init__(self, vocabulary: Vocabulary) -> None:
        keywords = vocabulary.keyword_by_name
        self.burn = keywords["burn"]
        self.freeze = keywords["freeze"]
        self.paralyze = keywords["paralyze"]
        self.shield = keywords["shield"]
        self.shock = keywords["shock"]
        self.stun = keywords["stun"]

        named = vocabulary.quantity_by_name
        self.incinerate_per_buff = named["incinerate.per_buff"].slot
        self.incinerate_per_burn = named["incinerate.per_burn"].slot
        self.infect_burst = named["infect.burst"].slot
        self.infect_reach = named["infect.reach"].slot
        self.infect_share = named["infect.share"].slot
        self.overload_per_state = named["overload.per_state"].slot
        self.overload_reach = named["overload.reach"].slot
        self.overload_surge = named["overload.surge"].slot
        self.reflux_count = named["reflux.count"].slot
        self.reflux_extend = named["reflux.extend"].slot
        self.reflux_heal = named["reflux.heal"].slot
        self.shatter_damage = named["shatter.damage"].slot
        self.shatter_multiplier = named["shatter.multiplier"].slot
        self.shatter_sunder = named["shatter.sunder"].slot
        self.shield_catches = named["shield.catches"].slot
        self.shield_overheal = named["shield.overheal"].slot
        self.shield_regrow = named["shield.regrow"].slot
