using System;

namespace Rulepack
{
    /// <summary>Why a pack or a save could not be used.</summary>
    public enum PackError
    {
        /// <summary>The system would not open or read the file.</summary>
        CannotRead = 1,
        /// <summary>The bytes are something else.</summary>
        NotAPack,
        /// <summary>The checksum or the structure is wrong.</summary>
        Damaged,
        /// <summary>A later rulepack wrote this pack or stamp.</summary>
        NewerFormat,
        /// <summary>The pack is for another game, or for a later version of this one.</summary>
        SchemaMismatch,
        /// <summary>The save has no whole stamp.</summary>
        NoStamp,
        /// <summary>The save has two different stamps.</summary>
        SeveralStamps,
        /// <summary>The store lacks the save's ruleset.</summary>
        NotInStore,
        /// <summary>The native library ran out of memory.</summary>
        OutOfMemory,
        /// <summary>The save has a stamp, but no list of mods beside it.</summary>
        NoModList,
    }

    /// <summary>The one exception that a bad pack or save causes.</summary>
    public sealed class PackException : Exception
    {
        internal PackException(PackError error, string message) : base(message) => Error = error;

        /// <summary>The kind of fault. The message has the details, in English.</summary>
        public PackError Error { get; }
    }
}
