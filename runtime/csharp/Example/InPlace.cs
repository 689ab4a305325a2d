using System;
using System.Runtime.InteropServices;
using FlatBuffers; // Google.FlatBuffers from version 22 on.

namespace Example
{
    // Lets FlatBuffers read a pack's rules where they lie. Copy it into your game: it cannot be in
    // the package, which would then be tied to one version of FlatBuffers.
    public sealed class InPlace : ByteBufferAllocator
    {
        private readonly ReadOnlyMemory<byte> _rules;

        public InPlace(ReadOnlyMemory<byte> rules)
        {
            _rules = rules;
            Length = rules.Length;
        }

        public override ReadOnlySpan<byte> ReadOnlySpan => _rules.Span;
        public override ReadOnlyMemory<byte> ReadOnlyMemory => _rules;

        // FlatBuffers also reads through these two. The bytes are mapped read-only, so never write.
        public override Span<byte> Span => Memory.Span;
        public override Memory<byte> Memory => MemoryMarshal.AsMemory(_rules);

        public override void GrowFront(int newSize) => throw new NotSupportedException("A pack cannot be changed.");
    }
}
