using System;
using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Rulepack
{
    internal sealed class PackHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public PackHandle() : base(ownsHandle: true) { }

        protected override bool ReleaseHandle()
        {
            NativeMethods.rulepack_close(handle);
            return true;
        }
    }

    // The functions of rulepack_c.h. Paths and ids are UTF-8 that ends in a zero.
    internal static unsafe class NativeMethods
    {
#if UNITY_IOS && !UNITY_EDITOR
        // iOS allows only libraries that are linked into the game.
        private const string Library = "__Internal";
#else
        // On Windows, which ignores letter case, the name "rulepack" would find this very assembly.
        private const string Library = "librulepack";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal struct Error
        {
            public fixed byte Message[512];
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_open(byte[] path, out PackHandle pack, Error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_open_bytes(byte* bytes, nuint size, out PackHandle pack, Error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_open_for_save(byte[] store, byte* save, nuint size, out PackHandle pack, Error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void rulepack_close(IntPtr pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_rules(PackHandle pack, byte* schema, nuint schemaSize, out byte* rules, out nuint size, Error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_game(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_ruleset_hash(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_gameplay_hash(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_baseline_hash(PackHandle pack);

        // A title is five pointers to text.
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr* rulepack_mod(PackHandle pack, nuint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_stamp(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_portable_stamp(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_match_save(PackHandle pack, byte* save, nuint size, out Match match, Error* error);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_mod_list(PackHandle pack);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_current_id(PackHandle pack, byte[] collection, byte* id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_find_mod_list(byte* save, nuint size, out IntPtr mods, Error* error);

        // A listed mod is three pointers to text.
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr* rulepack_listed_mods_at(IntPtr mods, nuint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void rulepack_listed_mods_free(IntPtr mods);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* rulepack_file(PackHandle pack, byte[] path, out nuint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr rulepack_language(PackHandle pack, nuint index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int rulepack_in_language(PackHandle pack, byte[] tag, out PackHandle translated, Error* error);
    }
}
