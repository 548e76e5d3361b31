// Parlour for C#, through P/Invoke. In Unity, put this file in Assets and the library in Assets/Plugins.
// It needs only .NET Standard 2.0, and has no callbacks. Setups, views, events and actions are JSON text.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Parlour
{
    public enum ErrorCode
    {
        BadRequest = 1, OutOfTurn, IllegalAction, ImpossibleEvent, BadSave, AgentFault, AgentUnavailable, Internal,
        BrokenGame,
    }

    public sealed class ParlourException : Exception
    {
        public ErrorCode Code { get; }

        internal ParlourException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    /// <summary>A native object. It is freed once, and never during a call on it.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Opens tables and opponents, which share its banks and agents. Keep one.</summary>
    public sealed class Lobby : Handle
    {
        Lobby() { }

        public static Lobby Open(string options = "{}")
        {
            if (Native.parlour_play_version() != Native.Version)
                throw new NotSupportedException("Parlour.cs and the parlour_play library are of different versions");
            return Native.Made(Native.parlour_lobby_new(Native.Utf8(options), out var lobby), lobby);
        }

        public string Games() => Native.Text(Native.parlour_lobby_games(this, out var json), json);
        public string Agents() => Native.Text(Native.parlour_lobby_agents(this, out var json), json);

        public Table NewTable(string setup) =>
            Native.Made(Native.parlour_table_new(this, Native.Utf8(setup), out var table), table);

        public Table RestoreTable(string saved) =>
            Native.Made(Native.parlour_table_restore(this, Native.Utf8(saved), out var table), table);

        public Opponent NewOpponent(string setup) =>
            Native.Made(Native.parlour_opponent_new(this, Native.Utf8(setup), out var opponent), opponent);

        public Opponent RestoreOpponent(string saved) =>
            Native.Made(Native.parlour_opponent_restore(this, Native.Utf8(saved), out var opponent), opponent);

        protected override bool ReleaseHandle() { Native.parlour_lobby_free(handle); return true; }
    }

    /// <summary>A game that Parlour runs.</summary>
    public sealed class Table : Handle
    {
        Table() { }

        /// <summary>The seat whose turn it is, or -1 if the game is over.</summary>
        public int ToAct => Native.Made(Native.parlour_table_to_act(this, out var seat), seat);

        public string View(int seat, int since = 0) =>
            Native.Text(Native.parlour_table_view(this, seat, since, out var json), json);

        public string PublicView(int since = 0) =>
            Native.Text(Native.parlour_table_public_view(this, since, out var json), json);

        public void Act(int seat, string action, int turn = -1) =>
            Native.Check(Native.parlour_table_act(this, seat, Native.Utf8(action), turn));

        public void ActTyped(int seat, string words, int turn = -1) =>
            Native.Check(Native.parlour_table_act_typed(this, seat, Native.Utf8(words), turn));

        /// <summary>Has one agent move, and says whether it was an agent's turn.</summary>
        public bool Step() => Native.Made(Native.parlour_table_step(this, out var moved), moved) != 0;

        public void Advance() => Native.Check(Native.parlour_table_advance(this));

        public void Resign(int seat) => Native.Check(Native.parlour_table_resign(this, seat));

        public void Rename(int seat, string name) =>
            Native.Check(Native.parlour_table_rename(this, seat, Native.Utf8(name)));

        public string Review(int seat) => Native.Text(Native.parlour_table_review(this, seat, out var json), json);

        public string Save() => Native.Text(Native.parlour_table_save(this, out var json), json);

        protected override bool ReleaseHandle() { Native.parlour_table_free(handle); return true; }
    }

    /// <summary>One agent in a game that you run.</summary>
    public sealed class Opponent : Handle
    {
        Opponent() { }

        /// <summary>The seat whose turn it is, or -1 if an event must come first or the game is over.</summary>
        public int ToAct => Native.Made(Native.parlour_opponent_to_act(this, out var seat), seat);

        public void Observe(string events, int from = -1) =>
            Native.Check(Native.parlour_opponent_observe(this, Native.Utf8(events), from));

        public string Act() => Native.Text(Native.parlour_opponent_act(this, out var json), json);

        public string Manner() => Native.Text(Native.parlour_opponent_manner(this, out var json), json);

        public string Status() => Native.Text(Native.parlour_opponent_status(this, out var json), json);

        public string Save() => Native.Text(Native.parlour_opponent_save(this, out var json), json);

        protected override bool ReleaseHandle() { Native.parlour_opponent_free(handle); return true; }
    }

    static class Native
    {
        public const uint Version = 1;
        const string Library = "parlour_play";

        // Text goes as bytes, since the default marshalling is not UTF-8 on Windows.
        public static byte[] Utf8(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("the text has a zero character");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static void Check(IntPtr error)
        {
            if (error == IntPtr.Zero) return;
            var exception = new ParlourException(parlour_error_code(error), Read(parlour_error_message(error)));
            parlour_error_free(error);
            throw exception;
        }

        public static T Made<T>(IntPtr error, T result)
        {
            Check(error);
            return result;
        }

        public static string Text(IntPtr error, IntPtr text)
        {
            Check(error);
            try { return Read(text); } finally { parlour_string_free(text); }
        }

        static string Read(IntPtr text)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library)] public static extern uint parlour_play_version();
        [DllImport(Library)] public static extern void parlour_string_free(IntPtr text);
        [DllImport(Library)] public static extern ErrorCode parlour_error_code(IntPtr error);
        [DllImport(Library)] public static extern IntPtr parlour_error_message(IntPtr error);
        [DllImport(Library)] public static extern void parlour_error_free(IntPtr error);
        [DllImport(Library)] public static extern IntPtr parlour_lobby_new(byte[] options, out Lobby lobby);
        [DllImport(Library)] public static extern IntPtr parlour_lobby_games(Lobby lobby, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_lobby_agents(Lobby lobby, out IntPtr json);
        [DllImport(Library)] public static extern void parlour_lobby_free(IntPtr lobby);
        [DllImport(Library)] public static extern IntPtr parlour_table_new(Lobby lobby, byte[] setup, out Table table);
        [DllImport(Library)]
        public static extern IntPtr parlour_table_restore(Lobby lobby, byte[] saved, out Table table);
        [DllImport(Library)]
        public static extern IntPtr parlour_table_view(Table table, int seat, int since, out IntPtr json);
        [DllImport(Library)]
        public static extern IntPtr parlour_table_public_view(Table table, int since, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_table_to_act(Table table, out int seat);
        [DllImport(Library)]
        public static extern IntPtr parlour_table_act(Table table, int seat, byte[] action, int turn);
        [DllImport(Library)]
        public static extern IntPtr parlour_table_act_typed(Table table, int seat, byte[] words, int turn);
        [DllImport(Library)] public static extern IntPtr parlour_table_step(Table table, out int moved);
        [DllImport(Library)] public static extern IntPtr parlour_table_advance(Table table);
        [DllImport(Library)] public static extern IntPtr parlour_table_resign(Table table, int seat);
        [DllImport(Library)] public static extern IntPtr parlour_table_rename(Table table, int seat, byte[] name);
        [DllImport(Library)] public static extern IntPtr parlour_table_review(Table table, int seat, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_table_save(Table table, out IntPtr json);
        [DllImport(Library)] public static extern void parlour_table_free(IntPtr table);
        [DllImport(Library)]
        public static extern IntPtr parlour_opponent_new(Lobby lobby, byte[] setup, out Opponent opponent);
        [DllImport(Library)]
        public static extern IntPtr parlour_opponent_restore(Lobby lobby, byte[] saved, out Opponent opponent);
        [DllImport(Library)]
        public static extern IntPtr parlour_opponent_observe(Opponent opponent, byte[] events, int from);
        [DllImport(Library)] public static extern IntPtr parlour_opponent_act(Opponent opponent, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_opponent_manner(Opponent opponent, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_opponent_to_act(Opponent opponent, out int seat);
        [DllImport(Library)] public static extern IntPtr parlour_opponent_status(Opponent opponent, out IntPtr json);
        [DllImport(Library)] public static extern IntPtr parlour_opponent_save(Opponent opponent, out IntPtr json);
        [DllImport(Library)] public static extern void parlour_opponent_free(IntPtr opponent);
    }
}
