using System;
using System.Buffers;

namespace Rulepack
{
    // Bytes of an open pack. It keeps the pack from being collected, and throws once that is disposed.
    internal sealed unsafe class PackMemory : MemoryManager<byte>
    {
        private readonly PackHandle _pack;
        private readonly byte* _start;
        private readonly int _size;

        public PackMemory(PackHandle pack, byte* start, int size)
        {
            _pack = pack;
            _start = start;
            _size = size;
        }

        public override Span<byte> GetSpan() =>
            _pack.IsClosed ? throw new ObjectDisposedException(nameof(Pack)) : new Span<byte>(_start, _size);

        public override MemoryHandle Pin(int elementIndex = 0)
        {
            if ((uint)elementIndex > (uint)_size) throw new ArgumentOutOfRangeException(nameof(elementIndex));
            bool isHeld = false;
            _pack.DangerousAddRef(ref isHeld);
            return new MemoryHandle(_start + elementIndex, pinnable: this);
        }

        public override void Unpin() => _pack.DangerousRelease();

        protected override void Dispose(bool disposing) { }
    }
}
