#include "emulator/gpu/memory/l1_cache.hpp"

#include <numeric>

namespace halfwarp {
namespace {

CacheConfig resized(CacheConfig config, unsigned bytes) {
  config.size = bytes;
  return config;
}

unsigned bytes_written(const WarpAccess& access, const Packet& packet) {
  return std::min(count(packet.lanes) * access.width, packet.bytes);
}

}  // namespace

L1Cache::L1Cache(const Gpu& gpu, Network& network, unsigned sm, unsigned l1_bytes)
    : gpu_(gpu),
      network_(network),
      sm_(sm),
      cluster_(gpu.cluster_of(sm)),
      l1_(resized(gpu.l1.cache, l1_bytes), LineFormat(gpu.memory)),
      bypass_(l1_ ? make_bypass(gpu.l1) : nullptr),
      merger_(gpu.l1),
      textures_(gpu.texture.cache, LineFormat(gpu.memory)),
      per_fetch_(ticks_at(gpu.texture.fetch_rate)) {}

Delivery L1Cache::access(Tick now, unsigned warp_slot, const WarpAccess& access, std::span<const Packet> packets,
                         Counters& counters) {
  warp_slot_ = warp_slot;
  l1_.set_owner(warp_slot);
  const bool is_global_load = access.space == Space::global && !access.is_store && !access.is_atomic;
  if (bypass_ && is_global_load && bypass_->bypasses({warp_slot, packets.size()}))
    return bypass(now, access, packets, counters);

  Delivery whole;
  for (const Packet& packet : packets) {
    if (access.is_atomic) {
      if (l1_) l1_.evict(packet.line);
      const AtomicWork work = atomic_work(access, packet.lanes, LineFormat(gpu_.memory));
      whole.include(send(now, {packet, Operation::atomic, bytes_written(access, packet), work}, counters));
    } else if (access.is_store) {
      whole.include(store(now, access, packet, counters));
    } else if ((access.is_volatile || access.skips_l1) && access.space == Space::global) {
      whole.include(send(now, {packet}, counters));
    } else {
      whole.include(load(now, access.space == Space::texture ? CacheKind::texture : CacheKind::l1, packet, counters));
    }
  }
  if (access.space == Space::texture) {
    const Tick start = texture_units_.take(now, gpu_.warp_size * per_fetch_);
    whole.include({0, start + textures_.latency()});
  }
  return whole;
}

/// With no line to fill, it asks only for the sectors that its lanes read. It counts as the miss that it would have
/// been.
Delivery L1Cache::bypass(Tick now, const WarpAccess& access, std::span<const Packet> lines, Counters& counters) {
  std::vector<Packet> sectors;
  LineFormat(gpu_.memory).gather(access, sectors);
  const auto bytes_of = [](std::span<const Packet> packets) {
    return std::accumulate(packets.begin(), packets.end(), 0U,
                           [](unsigned sum, const Packet& each) { return sum + each.bytes; });
  };
  const std::span<const Packet> sent = bytes_of(sectors) < bytes_of(lines) ? sectors : lines;
  counters.global.loads.bytes_moved -= bytes_of(lines) - bytes_of(sent);
  for (const Packet& line : lines) counters.in(CacheKind::l1).misses += count(line.sectors);
  Delivery whole;
  for (const Packet& packet : sent) whole.include(send(now, {packet}, counters));
  return whole;
}

void L1Cache::tell(Tick now, CacheEvent::Kind kind, std::uint32_t line, unsigned owner) const {
  for (Listener* listener : listeners_) listener->on_cache({cycle_after(now), sm_, kind, warp_slot_, line, owner});
}

void L1Cache::tell_of_victim(Tick now) const {
  const CacheLine& victim = l1_.last_victim();
  if (victim.valid != 0) tell(now, CacheEvent::Kind::eviction, victim.tag, victim.owner);
}

Delivery L1Cache::load(Tick now, CacheKind kind, const Packet& packet, Counters& counters) {
  Delivery delivery;
  // The way to memory is reserved at once, since reservations go in order of issue. A miss that must wait for an MSHR
  // until `at` then has its data no sooner than a whole trip after that.
  const auto fetch = [&](const Packet& missing, Tick at) {
    const Delivery sent = send(now, {missing}, counters);
    delivery.include({sent.accepted_at});
    return std::max(sent.done_at, at + sent.latency) +
           (kind == CacheKind::texture ? ticks(gpu_.texture.miss_penalty) : 0);
  };
  const auto write_dirty = [&](const Packet& dirty) {
    delivery.include({send(now, {dirty, Operation::write, dirty.bytes}, counters).accepted_at});
  };
  if (Cache& cache = kind == CacheKind::texture ? textures_ : l1_) {
    const Cache::Read read = cache.read(packet, now, counters.in(kind), fetch, write_dirty);
    delivery.include({read.taken_at, read.ready_at});
    if (kind == CacheKind::l1 && !listeners_.empty()) {
      tell(now, read.is_hit ? CacheEvent::Kind::hit : CacheEvent::Kind::miss, packet.line, read.owner);
      tell_of_victim(now);
    }
  } else {
    delivery.include({0, fetch(packet, now)});
  }
  return delivery;
}

Delivery L1Cache::store(Tick now, const WarpAccess& access, const Packet& packet, Counters& counters) {
  Delivery delivery;
  const auto write_out = [&](const Packet& out, unsigned bytes) {
    delivery.include(send(now, {out, Operation::write, bytes}, counters));
  };
  const bool stays = l1_ && access.space == Space::local && gpu_.l1.keeps_local_stores;
  if (stays || (l1_ && gpu_.l1.stores == StorePolicy::allocate)) {
    l1_.write(packet, stays, [&](const Packet& dirty) { write_out(dirty, dirty.bytes); });
    tell_of_victim(now);
  } else if (l1_) {
    l1_.evict(packet.line);
  }
  if (stays) return delivery;
  if (merger_.merges(now, packet)) {
    network_.add_to_write(packet, bytes_written(access, packet));
  } else {
    write_out(packet, bytes_written(access, packet));
  }
  return delivery;
}

}  // namespace halfwarp
