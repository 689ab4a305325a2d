using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Rulepack.NativeMethods;

namespace Rulepack
{
    /// <summary>How a save's rules compare with a pack's.</summary>
    public enum Match
    {
        /// <summary>The rules are the same.</summary>
        Exact,
        /// <summary>Only names and other wording differ, so the save plays the same.</summary>
        SameGameplay,
        /// <summary>The game would play differently.</summary>
        DifferentRules,
        /// <summary>The save is of another game.</summary>
        DifferentGame,
    }

    /// <summary>A compiled ruleset. Threads may share one. Faults throw <see cref="PackException"/>.</summary>
    public sealed unsafe class Pack : IDisposable
    {
        private readonly PackHandle _handle;

        private Pack(PackHandle handle)
        {
            _handle = handle;
            Game = Text(rulepack_game(handle));
            RulesetHash = Text(rulepack_ruleset_hash(handle));
            GameplayHash = Text(rulepack_gameplay_hash(handle));
            BaselineHash = Text(rulepack_baseline_hash(handle));
            Stamp = Text(rulepack_stamp(handle));
            // Every property can still be read after Dispose, so even this long one is copied now.
            PortableStamp = Marshal.PtrToStringUTF8(rulepack_portable_stamp(handle))
                ?? throw new PackException(PackError.OutOfMemory, "there is not enough memory");
            ModList = Text(rulepack_mod_list(handle));
            var mods = new List<ModTitle>();
            for (IntPtr* mod; (mod = rulepack_mod(handle, (nuint)mods.Count)) != null;)
                mods.Add(new ModTitle(Text(mod[0]), Text(mod[1]), Text(mod[2]), Text(mod[3]), Text(mod[4])));
            Mods = mods;
            var languages = new List<string>();
            for (IntPtr tag; (tag = rulepack_language(handle, (nuint)languages.Count)) != IntPtr.Zero;) languages.Add(Text(tag));
            Languages = languages;
        }

        /// <summary>The id of the game that it is for.</summary>
        public string Game { get; }

        /// <summary>The hash of all its rules.</summary>
        public string RulesetHash { get; }

        /// <summary>The hash of its rules without their wording.</summary>
        public string GameplayHash { get; }

        /// <summary>The ruleset hash of the game's own rules, as they were when it was built.</summary>
        public string BaselineHash { get; }

        /// <summary>The mods that it was built from, in load order.</summary>
        public IReadOnlyList<ModTitle> Mods { get; }

        /// <summary>ASCII to put anywhere in a save, which names these rules.</summary>
        public string Stamp { get; }

        /// <summary>A longer stamp, which also carries the rules' difference from the baseline.</summary>
        public string PortableStamp { get; }

        /// <summary>ASCII to put beside the stamp, which names the mods. It is empty if the pack does not know them.</summary>
        public string ModList { get; }

        /// <summary>The tags of the languages that have translations, such as <c>de</c> and <c>pt-BR</c>.</summary>
        public IReadOnlyList<string> Languages { get; }

        /// <summary>The mods of the list beside a save's stamp.</summary>
        public static IReadOnlyList<ListedMod> FindModList(ReadOnlySpan<byte> save)
        {
            Error error;
            IntPtr mods;
            fixed (byte* start = save) Check(rulepack_find_mod_list(start, (nuint)save.Length, out mods, &error), &error);
            try
            {
                var listed = new List<ListedMod>();
                for (IntPtr* mod; (mod = rulepack_listed_mods_at(mods, (nuint)listed.Count)) != null;)
                    listed.Add(new ListedMod(Text(mod[0]), Text(mod[1]), Text(mod[2])));
                return listed;
            }
            finally
            {
                rulepack_listed_mods_free(mods);
            }
        }

        /// <summary>Maps a file. While it is open, replace that file only by renaming another over it.</summary>
        public static Pack Open(string path)
        {
            Error error;
            Check(rulepack_open(Utf8(path), out PackHandle handle, &error), &error);
            return new Pack(handle);
        }

        /// <summary>Copies the bytes, for a pack that is no file of its own.</summary>
        public static Pack FromBytes(ReadOnlySpan<byte> bytes)
        {
            Error error;
            fixed (byte* start = bytes)
            {
                Check(rulepack_open_bytes(start, (nuint)bytes.Length, out PackHandle handle, &error), &error);
                return new Pack(handle);
            }
        }

        /// <summary>Opens the pack that a save was stamped with, from the folder of a store.</summary>
        public static Pack ForSave(ReadOnlySpan<byte> save, string store)
        {
            Error error;
            fixed (byte* start = save)
            {
                Check(rulepack_open_for_save(Utf8(store), start, (nuint)save.Length, out PackHandle handle, &error), &error);
                return new Pack(handle);
            }
        }

        /// <summary>Compares these rules with those of the stamp anywhere in a save, which must not be compressed.</summary>
        public Match MatchSave(ReadOnlySpan<byte> save)
        {
            Error error;
            fixed (byte* start = save)
            {
                Check(rulepack_match_save(_handle, start, (nuint)save.Length, out Match match, &error), &error);
                return match;
            }
        }

        /// <summary>The game's FlatBuffer, verified and in place. It is valid until the pack is disposed.</summary>
        /// <param name="schema">What <c>flatc -b --schema</c> makes of the schema that your classes came from.</param>
        public ReadOnlyMemory<byte> Rules(ReadOnlySpan<byte> schema)
        {
            Error error;
            fixed (byte* start = schema)
            {
                Check(rulepack_rules(_handle, start, (nuint)schema.Length, out byte* rules, out nuint size, &error), &error);
                return new PackMemory(_handle, rules, (int)size).Memory;
            }
        }

        /// <summary>The id that an entry of an old save has in these rules. An id that was never renamed stays as it is.</summary>
        public string CurrentId(string collection, string id)
        {
            fixed (byte* start = Utf8(id))
            {
                string current = Text(rulepack_current_id(_handle, Utf8(collection), start));
                GC.KeepAlive(_handle); // The text was read from the pack's own memory.
                return current;
            }
        }

        /// <summary>The bytes of a file that a mod supplies, valid until the pack is disposed. If no mod does, the game loads its own.</summary>
        public ReadOnlyMemory<byte>? File(string path)
        {
            byte* bytes = rulepack_file(_handle, Utf8(path), out nuint size);
            if (bytes == null) return null;
            return new PackMemory(_handle, bytes, (int)size).Memory;
        }

        /// <summary>A second pack, to dispose by itself, whose rules read in that language. <c>de-AT</c> falls back on <c>de</c>, and then on the original.</summary>
        public Pack InLanguage(string tag)
        {
            Error error;
            Check(rulepack_in_language(_handle, Utf8(tag), out PackHandle handle, &error), &error);
            return new Pack(handle);
        }

        /// <summary>Closes the pack.</summary>
        public void Dispose() => _handle.Dispose();

        private static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + '\0');

        private static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        private static void Check(int status, Error* error)
        {
            if (status != 0) throw new PackException((PackError)status, Text((IntPtr)error->Message));
        }
    }
}
