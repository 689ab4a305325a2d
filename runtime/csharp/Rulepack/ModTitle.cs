namespace Rulepack
{
    /// <summary>The header of one of the mods that a pack was built from. What the mod left out is empty.</summary>
    public sealed class ModTitle
    {
        internal ModTitle(string name, string author, string description, string id, string version) =>
            (Name, Author, Description, Id, Version) = (name, author, description, id, version);

        /// <summary>Its name, as players see it.</summary>
        public string Name { get; }

        /// <summary>Who made it.</summary>
        public string Author { get; }

        /// <summary>What it does.</summary>
        public string Description { get; }

        /// <summary>Its <c>$id</c>.</summary>
        public string Id { get; }

        /// <summary>Its <c>$version</c>.</summary>
        public string Version { get; }
    }
}
