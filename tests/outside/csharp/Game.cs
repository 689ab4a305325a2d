// Prints a pack's stamp, if the pack has its mod's picture and knows its own save: Game PACK
using System;
using System.Text;
using Rulepack;

using Pack pack = Pack.Open(args[0]);
byte[] save = Encoding.UTF8.GetBytes(pack.PortableStamp + pack.ModList);
bool isWhole = pack.File("art/ice-bat.png") != null && pack.MatchSave(save) == Match.Exact && Pack.FindModList(save)[0].Name == "Glacier";
Console.WriteLine(isWhole ? pack.Stamp : "The pack is not whole.");
