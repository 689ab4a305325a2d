namespace Rulepack
{
    /// <summary>A mod as a save names it. Anyone can write a save, so escape these texts before you show them.</summary>
    public sealed class ListedMod
    {
        internal ListedMod(string id, string version, string name) => (Id, Version, Name) = (id, version, name);

        /// <summary>Its <c>$id</c>, or empty if it has none.</summary>
        public string Id { get; }

        /// <summary>Its <c>$version</c>, or empty if it has none.</summary>
        public string Version { get; }

        /// <summary>Its name, as players see it.</summary>
        public string Name { get; }
    }
}
