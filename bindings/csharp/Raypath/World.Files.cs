#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Raypath.Interop;
using static Raypath.Calls;
using static Raypath.Interop.Native;

namespace Raypath
{
    public sealed unsafe partial class World
    {
        private const int MessageCapacity = 1024;

        private World(rp_world* world) => SetHandle((IntPtr)world);

        /// <summary>Makes a world of the obstacles in a scene file's bytes. It issues ids of its own.</summary>
        /// <exception cref="RaypathException">The file is at fault. The message gives the place and the cause.</exception>
        public static World Load(ReadOnlySpan<byte> file, in WorldOptions options = default)
        {
            var raw = options.Sized();
            byte* message = stackalloc byte[MessageCapacity];
            rp_world* world;
            fixed (byte* first = &First(file))
            {
                int status = rp_world_load(first, (uint)file.Length, &raw, message, MessageCapacity, &world);
                string cause = Marshal.PtrToStringUTF8((IntPtr)message) ?? "";
                if (status < 0 && cause.Length > 0)
                {
                    throw new RaypathException((Status)status, cause);
                }
                Check(status);
            }
            return new World(world);
        }

        /// <summary>The same, from the file's text.</summary>
        public static World Load(string text, in WorldOptions options = default) =>
            Load(Encoding.UTF8.GetBytes(text ?? throw new ArgumentNullException(nameof(text))), options);

        /// <summary>Gives a scene file: JSON with every obstacle to the bit, the queries that the paths answer, and the crowd's actors.</summary>
        public string Save(IReadOnlyList<Path>? paths = null, Crowd? crowd = null, in SceneOptions options = default) =>
            Compose(isPicture: false, paths, crowd, options);

        /// <summary>Gives an SVG picture of the obstacles, the paths with any rays that they have recorded, and the crowd.</summary>
        public string Draw(IReadOnlyList<Path>? paths = null, Crowd? crowd = null, in SceneOptions options = default) =>
            Compose(isPicture: true, paths, crowd, options);

        /// <summary>Copies the ids of all the obstacles.</summary>
        /// <returns>How many there are, even if not all fit.</returns>
        public int GetObstacles(Span<ObstacleId> ids)
        {
            using var world = Borrow(this);
            uint count;
            fixed (ObstacleId* first = ids)
            {
                Check(rp_world_get_obstacles(world.Pointer, (ulong*)first, (uint)ids.Length, 0, &count));
            }
            return (int)count;
        }

        private string Compose(bool isPicture, IReadOnlyList<Path>? paths, Crowd? crowd, in SceneOptions options)
        {
            using var world = Borrow(this);
            var held = new List<NativeHandle>();
            IntPtr Hold(NativeHandle? other)
            {
                var lease = new Lease<byte>(other ?? throw new ArgumentNullException(nameof(paths)));
                held.Add(other);
                return (IntPtr)lease.Pointer;
            }

            try
            {
                var pointers = new IntPtr[paths?.Count ?? 0];
                for (int place = 0; place < pointers.Length; place++)
                {
                    pointers[place] = Hold(paths![place]);
                }
                var raw = options.Sized();
                raw.crowd = crowd == null ? null : (rp_crowd*)Hold(crowd);
                raw.path_count = (uint)pointers.Length;
                fixed (IntPtr* first = pointers)
                {
                    raw.paths = (rp_path**)first;
                    return Write(isPicture, world.Pointer, &raw);
                }
            }
            finally
            {
                held.ForEach(other => other.DangerousRelease());
            }
        }

        /// <summary>Another thread's edit can lengthen the text between measuring and writing.</summary>
        private static string Write(bool isPicture, rp_world* world, rp_scene_options* options)
        {
            for (uint size = 1 << 16; ;)
            {
                var text = new byte[size];
                fixed (byte* first = text)
                {
                    int status = isPicture ? rp_world_draw(world, options, first, size, &size) : rp_world_save(world, options, first, size, &size);
                    if ((Status)status != Status.BufferTooSmall)
                    {
                        Check(status);
                        return Encoding.UTF8.GetString(text, 0, (int)size);
                    }
                }
            }
        }
    }
}
