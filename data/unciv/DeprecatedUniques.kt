// The retired uniques of Islets, in the layout of the game's own list, for the examples and tests.
enum class DeprecatedUniqueType(val text: String, vararg targets: UniqueTarget) {
    @Deprecated("As of 2.0", ReplaceWith("Harvests [+amount Food] from [tileFilter]"), DeprecationLevel.ERROR)
    Fishing("Catches [amount] fish in [tileFilter]", UniqueTarget.Global),
    @Deprecated("As of 1.5", ReplaceWith("Catches [1] fish in [Lagoon]"), DeprecationLevel.ERROR)
    Nets("Has nets", UniqueTarget.Global),
    @Deprecated("As of 2.0", ReplaceWith("at high tide"), DeprecationLevel.ERROR)
    Flood("during the flood", UniqueTarget.Conditional),
}
