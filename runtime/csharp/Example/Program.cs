// A game that stamps its saves, and opens each under the rules it was played with.
//
//   Example save PACK SAVE
//   Example load PACK SAVE STORE
using System;
using System.IO;
using Example;
using FlatBuffers;
using Rulepack;

if (!(args.Length == 3 && args[0] == "save") && !(args.Length == 4 && args[0] == "load"))
{
    Console.Error.WriteLine("usage: Example save PACK SAVE | load PACK SAVE STORE");
    return 2;
}

try
{
    using Pack today = Pack.Open(args[1]);
    if (args[0] == "save") File.WriteAllText(args[2], $"turn 12\nrules {today.PortableStamp}\n");

    byte[] save = File.ReadAllBytes(args[2]);
    bool playsTheSame = today.MatchSave(save) is Match.Exact or Match.SameGameplay;
    using Pack? own = playsTheSame ? null : Pack.ForSave(save, store: args[3]);
    Play(own ?? today);
    return 0;
}
catch (PackException failure)
{
    Console.Error.WriteLine(failure.Message);
    return 1;
}

static void Play(Pack pack)
{
    byte[] schema = File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "tessera4x.bfbs"));
    var rules = tessera4x.Ruleset.GetRootAsRuleset(new ByteBuffer(new InPlace(pack.Rules(schema)), 0));
    if (rules.UnitsByKey("spearman") is { } unit) Console.WriteLine($"{unit.Name} has strength {unit.Strength}");
}
