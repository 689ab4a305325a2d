// A plain program, so that the tests need no package server: Tests PACK SCHEMA CRYPT_SCHEMA OLD_CRYPT NEW_CRYPT
using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Rulepack;

byte[] bytes = File.ReadAllBytes(args[0]);
byte[] schema = File.ReadAllBytes(args[1]);
Pack pack = Pack.Open(args[0]);
byte[] save = Encoding.UTF8.GetBytes($"é {pack.PortableStamp} é");

Expect(pack.Game == "tessera4x" && pack.Mods.Count == 1 && pack.Mods[0].Name == "River Kings" && pack.Mods[0].Id.Length == 0);
Expect(pack.Stamp == $"rulepack1:tessera4x:{pack.RulesetHash}:{pack.GameplayHash}.");
Expect(pack.PortableStamp.Contains(pack.BaselineHash, StringComparison.Ordinal));
using (Pack copy = Pack.FromBytes(bytes)) Expect(copy.MatchSave(save) == Match.Exact);

Expect(ErrorOf(() => Pack.Open("no such pack")) == PackError.CannotRead);
Expect(ErrorOf(() => Pack.FromBytes(default)) == PackError.NotAPack);
Expect(ErrorOf(() => Pack.FromBytes(bytes.AsSpan(0, bytes.Length - 1))) == PackError.Damaged);
Expect(ErrorOf(() => pack.Rules(File.ReadAllBytes(args[2]))) == PackError.SchemaMismatch);
Expect(ErrorOf(() => pack.MatchSave(schema)) == PackError.NoStamp);
Expect(ErrorOf(() => Pack.ForSave(save, "no such store")) == PackError.NotInStore);

Expect(Pack.FindModList(Encoding.UTF8.GetBytes(pack.ModList + pack.Stamp))[0].Name == "River Kings");
Expect(ErrorOf(() => Pack.FindModList(save)) == PackError.NoModList);
Expect(ErrorOf(() => Pack.FindModList(Encoding.UTF8.GetBytes(pack.Stamp + pack.ModList[..^1]))) == PackError.Damaged);
using (Pack old = Pack.Open(args[3])) Expect(!old.Rules(File.ReadAllBytes(args[2])).IsEmpty);
using (Pack now = Pack.Open(args[4])) Expect(now.CurrentId("weapons", "sword") == "longsword" && now.CurrentId("weapons", "é") == "é");

using (Pack glacier = Pack.Open(args[5]))
using (Pack german = glacier.InLanguage("de-AT"))
{
    byte[] dungeon = File.ReadAllBytes(args[6]);
    byte[] bat = Encoding.UTF8.GetBytes("Eisfledermaus");
    Expect(string.Join(" ", glacier.Languages) == "de" && german.Stamp == glacier.Stamp && pack.Languages.Count == 0);
    Expect(german.Rules(dungeon).Span.IndexOf(bat) > 0 && glacier.Rules(dungeon).Span.IndexOf(bat) < 0);
    Expect(german.File("art/ice-bat.png")?.Span[1..4].SequenceEqual(Encoding.UTF8.GetBytes("PNG")) == true && german.File("art/newt.png") == null);
}

// The rules are in no array, and they outlive the last reference to their pack.
ReadOnlyMemory<byte> orphan = RulesOfDroppedPack(args[0], schema);
GC.Collect();
GC.WaitForPendingFinalizers();
ReadOnlyMemory<byte> rules = pack.Rules(schema);
Expect(!MemoryMarshal.TryGetArray(rules, out _) && orphan.Span.SequenceEqual(rules.Span));

pack.Dispose();
Expect(Thrown<ObjectDisposedException>(() => rules.ToArray()) != null);
Expect(Thrown<ObjectDisposedException>(() => pack.MatchSave(save)) != null);
Console.WriteLine("The C# tests passed.");

static ReadOnlyMemory<byte> RulesOfDroppedPack(string path, byte[] schema) => Pack.Open(path).Rules(schema);

static PackError? ErrorOf(Func<object> work) => Thrown<PackException>(work)?.Error;

static T? Thrown<T>(Func<object> work) where T : Exception
{
    try
    {
        work();
        return null;
    }
    catch (T thrown)
    {
        return thrown;
    }
}

static void Expect(bool holds, [CallerLineNumber] int line = 0)
{
    if (!holds) throw new InvalidOperationException($"The test at line {line} failed.");
}
